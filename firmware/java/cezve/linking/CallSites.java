package cezve.linking;

import cezve.classes.ConstantPool;
import cezve.classes.Klass;
import cezve.classes.Utf8;
import cezve.machine.Magic;
import cezve.memory.Bytes;

/** Links {@code invokedynamic} by recognising its bootstrap method. {@code java.lang.invoke} never starts. */
final class CallSites {
    private CallSites() {}

    /** Returns the entry of a static method that does what the call site would. */
    static int link(Klass owner, int index) {
        ConstantPool constants = owner.constants;
        int site = constants.body(index, ConstantPool.INVOKE_DYNAMIC);
        int bootstrap = bootstrapRow(owner, Bytes.u2(site));
        int target = Bytes.u2(constants.body(Bytes.u2(bootstrap), ConstantPool.METHOD_HANDLE) + 1);
        int method = constants.body(target, constants.tag(target));
        Utf8 factory = constants.className(Bytes.u2(method));
        Utf8 name = constants.memberName(method);
        if (!factory.is(Magic.utf8("java/lang/invoke/StringConcatFactory"))) {
            throw new BootstrapMethodError("Cezve links invokedynamic only for string concatenation, but "
                    + owner.javaName() + " needs " + factory.text().replace('/', '.') + "." + name.text());
        }
        int arguments = name.is(Magic.utf8("makeConcatWithConstants")) ? bootstrap + 4 : 0;
        return Concatenation.generate(owner, constants.memberDescriptor(site), arguments);
    }

    private static int bootstrapRow(Klass owner, int number) {
        int table = owner.constants.findAttribute(owner.attributes, Magic.utf8("BootstrapMethods"));
        if (table == 0 || number >= Bytes.u2(table)) {
            throw new ClassFormatError("Missing bootstrap method " + number + " in class file " + owner.name.text());
        }
        int row = table + 2;
        for (; number > 0; number--) {
            row += 4 + 2 * Bytes.u2(row + 2);
        }
        return row;
    }
}
