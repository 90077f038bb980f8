package cezve.linking;

import cezve.classes.ConstantPool;
import cezve.classes.Mirrors;
import cezve.machine.Magic;
import cezve.memory.Bytes;
import cezve.memory.Roots;
import cezve.runtime.Strings;

/** Resolves loadable constants into the words that {@code ldc} reads. */
public final class Constants {
    private Constants() {}

    static boolean isReference(ConstantPool constants, int index) {
        return constants.tag(index) == ConstantPool.STRING || constants.tag(index) == ConstantPool.CLASS;
    }

    /** Returns the address of the value. */
    public static int resolve(ConstantPool constants, int index) {
        int tag = constants.tag(index);
        int body = constants.body(index, tag);
        int cell = constants.cell(index);
        if (tag == ConstantPool.INTEGER || tag == ConstantPool.FLOAT) {
            Magic.storeInt(cell, Bytes.s4(body));
        } else if (tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE) {
            Magic.storeInt(cell, Bytes.s4(body + 4));
            Magic.storeInt(cell + 4, Bytes.s4(body));
        } else if (tag == ConstantPool.METHOD_HANDLE || tag == ConstantPool.METHOD_TYPE
                || tag == ConstantPool.DYNAMIC) {
            throw new BootstrapMethodError("Cezve does not support method handles or dynamic constants");
        } else if (!isReference(constants, index)) {
            throw constants.invalid(index);
        } else if (Magic.loadInt(cell) == 0) {
            Object value = tag == ConstantPool.STRING
                    ? Strings.intern(constants.utf8At(body).text())
                    : Mirrors.of(Resolver.resolveClass(constants, index));
            Roots.add(cell);
            Magic.storeReference(cell, value);
        }
        return cell;
    }
}
