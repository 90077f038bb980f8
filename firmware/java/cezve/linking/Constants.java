package cezve.linking;

import cezve.library.handles.DynamicConstants;
import cezve.loading.Mirrors;
import cezve.loading.Resolver;
import cezve.loading.Strings;
import cezve.machine.Magic;
import cezve.memory.Pool;
import cezve.memory.Roots;
import cezve.metadata.ConstantPool;
import cezve.metadata.Descriptors;

/** Resolves loadable constants into the words that {@code ldc} reads. */
public final class Constants {
    private Constants() {}

    public static boolean isReference(ConstantPool constants, int index) {
        int tag = constants.tag(index);
        return tag == ConstantPool.DYNAMIC
                ? Descriptors.typeAt(constants.memberDescriptor(constants.body(index, tag)), 0) == 'L'
                : tag == ConstantPool.STRING || tag == ConstantPool.CLASS || tag == ConstantPool.METHOD_TYPE
                || tag == ConstantPool.METHOD_HANDLE;
    }

    /** Returns the address of the value. */
    public static int resolve(ConstantPool constants, int index) {
        int tag = constants.tag(index);
        int body = constants.body(index, tag);
        int cell = constants.cell(index);
        if (tag == ConstantPool.INTEGER || tag == ConstantPool.FLOAT) {
            Magic.storeInt(cell, constants.file.s4(body));
        } else if (tag == ConstantPool.LONG || tag == ConstantPool.DOUBLE) {
            Magic.storeInt(cell, constants.file.s4(body + 4));
            Magic.storeInt(cell + 4, constants.file.s4(body));
        } else if (tag == ConstantPool.DYNAMIC && !isReference(constants, index)) {
            long bits = DynamicConstants.number(Mirrors.of(constants.owner()), index);
            if (Descriptors.slots(constants.memberDescriptor(body).at(0)) == 2) {
                // A dynamic long has no second index, so its words can't be here.
                cell = Pool.address(Pool.reserve(constants.owner(), 2));
                Magic.storeInt(cell + 4, (int) (bits >> 32));
            }
            Magic.storeInt(cell, (int) bits);
        } else if (Magic.loadInt(cell) == 0) {
            Object value = tag == ConstantPool.STRING ? Strings.intern(Strings.textAt(constants, body))
                    : tag == ConstantPool.CLASS ? Mirrors.of(Resolver.resolveClass(constants, index))
                    : DynamicConstants.reference(Mirrors.of(constants.owner()), index);
            // Another thread may have been faster, and a word that is listed twice would be moved twice.
            if (value == null || Magic.loadInt(cell) != 0) {
                return cell;
            }
            Roots.add(constants.owner(), cell);
            Magic.storeReference(cell, value);
        }
        return cell;
    }
}
