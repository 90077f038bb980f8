package cezve.runtime;

import static cezve.metadata.Instructions.rewrite;

import cezve.dynamic.CallSites;
import cezve.linking.Constants;
import cezve.linking.HotCalls;
import cezve.linking.Initialiser;
import cezve.linking.Linker;
import cezve.linking.Selector;
import cezve.linking.Statics;
import cezve.linking.Wrappers;
import cezve.loading.Accessibility;
import cezve.loading.Overriding;
import cezve.loading.Resolver;
import cezve.loading.Types;
import cezve.loading.UserClasses;
import cezve.loading.Vtables;
import cezve.machine.Bytes;
import cezve.machine.Handles;
import cezve.machine.Layout;
import cezve.machine.Magic;
import cezve.machine.Op;
import cezve.machine.Trap;
import cezve.memory.Hubs;
import cezve.memory.Pool;
import cezve.metadata.Access;
import cezve.metadata.ConstantPool;
import cezve.metadata.Descriptors;
import cezve.metadata.Field;
import cezve.metadata.Frames;
import cezve.metadata.Klass;
import cezve.metadata.Method;
import cezve.verifier.Verifier;

/** Resolves what a bytecode names, the first time that it runs, and rewrites it into its quick form. */
public final class Quickener {
    private Quickener() {}

    @Handles(Trap.RESOLVE)
    static void resolve(int pc) {
        try {
            quicken(Frames.classOf(Frames.callerOf(Frames.pointer(Magic.frame()))), pc);
            Frames.returnTo(Frames.pointer(Magic.frame()), pc);
        } catch (LinkageError error) {
            int opcode = Bytes.u1(pc);
            int top = Frames.pointer(Magic.frame()) - 2;
            if ((opcode != Op.CHECKCAST && opcode != Op.INSTANCEOF) || (int) Magic.loadSlot(top) != 0) {
                throw error;
            }
            // A test of null needs no class. Its result is zero: null again, or false.
            Magic.storeSlot(top, 0, 0);
        }
    }

    public static void quicken(Klass owner, int pc) {
        ConstantPool constants = owner.constants;
        int opcode = Bytes.u1(pc);
        int index = opcode == Op.LDC ? Bytes.u1(pc + 1) : Bytes.u2(pc + 1);
        switch (opcode) {
            case Op.LDC, Op.LDC_W, Op.LDC2_W -> {
                int value = Constants.resolve(constants, index);
                if (value == constants.cell(index)) {
                    Magic.patch(pc, loadForm(opcode, Constants.isReference(constants, index)));
                } else {
                    rewrite(pc, Op.GETSTATIC_PAIR, (value - Pool.address(0)) >> 2);
                }
            }
            case Op.GETSTATIC, Op.PUTSTATIC, Op.GETFIELD, Op.PUTFIELD ->
                    quickenField(owner, pc, opcode, Resolver.resolveField(constants, index));
            case Op.INVOKEVIRTUAL, Op.INVOKESPECIAL, Op.INVOKESTATIC, Op.INVOKEINTERFACE ->
                    quickenCall(owner, pc, opcode, index);
            case Op.INVOKEDYNAMIC ->
                    rewriteIfFirst(owner, pc, opcode, Op.INVOKEDYNAMIC_QUICK, CallSites.link(owner, index));
            case Op.NEW -> quickenNew(owner, pc, Resolver.resolveClass(constants, index));
            case Op.ANEWARRAY ->
                    rewrite(pc, Op.ANEWARRAY_QUICK, Hubs.keyOf(Types.arrayOf(Resolver.resolveClass(constants, index))));
            case Op.CHECKCAST -> rewrite(pc, Op.CHECKCAST_QUICK, Hubs.keyOf(Resolver.resolveClass(constants, index)));
            case Op.INSTANCEOF -> rewrite(pc, Op.INSTANCEOF_QUICK, Hubs.keyOf(Resolver.resolveClass(constants, index)));
            default -> quickenWide(pc);
        }
    }

    /** Has a site call an entry. If another thread has linked it meanwhile, that stands. */
    private static void rewriteIfFirst(Klass owner, int pc, int opcode, int form, int entry) {
        int cell = Pool.add(owner, entry);
        if (Bytes.u1(pc) == opcode) {
            rewrite(pc, form, cell);
        }
    }

    private static int loadForm(int opcode, boolean isReference) {
        if (opcode == Op.LDC) {
            return isReference ? Op.LDC_REFERENCE : Op.LDC_WORD;
        }
        return opcode == Op.LDC2_W ? Op.LDC_PAIR : isReference ? Op.LDC_W_REFERENCE : Op.LDC_W_WORD;
    }

    private static void quickenNew(Klass owner, int pc, Klass type) {
        if ((type.flags & (Access.INTERFACE | Access.ABSTRACT)) != 0) {
            throw new InstantiationError(type.javaName());
        }
        Initialiser.initialiseFor(owner, pc, type);
        Hubs.of(type);
        rewrite(pc, Op.NEW_QUICK, Hubs.keyOf(type));
    }

    private static void quickenField(Klass owner, int pc, int opcode, Field field) {
        if (field.isStatic() != (opcode <= Op.PUTSTATIC)) {
            throw new IncompatibleClassChangeError("Expected " + (field.isStatic() ? "non-static" : "static")
                    + " field "
                    + field.owner.javaName() + "." + field.name.text());
        }
        if (opcode == Op.PUTSTATIC || opcode == Op.PUTFIELD) {
            Accessibility.checkStore(owner, pc, field);
        }
        if (opcode == Op.PUTSTATIC && (field.flags & Access.FINAL) != 0 && (owner != field.owner
                || (!owner.isTrusted && !Frames.methodAt(owner, pc).name.is(Magic.utf8("<clinit>"))))) {
            Statics.allowChanges(field);
        }
        if (field.isStatic()) {
            Initialiser.initialiseFor(owner, pc, field.owner);
        }
        rewrite(pc, fieldForm(opcode, field.type), field.isStatic() ? Statics.poolIndexOf(field) : field.place);
    }

    private static int fieldForm(int opcode, int type) {
        boolean isPair = type == 'J' || type == 'D';
        return switch (opcode) {
            case Op.GETSTATIC -> isPair ? Op.GETSTATIC_PAIR : type == 'L' ? Op.GETSTATIC_REFERENCE : Op.GETSTATIC_WORD;
            case Op.PUTSTATIC -> switch (type) {
                case 'Z', 'B', 'C', 'S' -> Op.PUTSTATIC_NARROW;
                default -> isPair ? Op.PUTSTATIC_PAIR : Op.PUTSTATIC_WORD;
            };
            case Op.GETFIELD -> switch (type) {
                case 'Z', 'B' -> Op.GETFIELD_BYTE;
                case 'C' -> Op.GETFIELD_CHAR;
                case 'S' -> Op.GETFIELD_SHORT;
                case 'L' -> Op.GETFIELD_REFERENCE;
                default -> isPair ? Op.GETFIELD_PAIR : Op.GETFIELD_WORD;
            };
            default -> switch (type) {
                case 'Z' -> Op.PUTFIELD_BOOLEAN;
                case 'B' -> Op.PUTFIELD_BYTE;
                case 'C', 'S' -> Op.PUTFIELD_HALF;
                default -> isPair ? Op.PUTFIELD_PAIR : Op.PUTFIELD_WORD;
            };
        };
    }

    private static void quickenCall(Klass owner, int pc, int opcode, int index) {
        ConstantPool constants = owner.constants;
        boolean isKnown = Resolver.resolvedMethod(constants, index) != null;
        Klass named = isKnown && opcode == Op.INVOKESTATIC ? null : Resolver.namedClass(constants, index);
        int polymorphic = isKnown ? 0 : PolymorphicSites.link(owner, opcode, index, named);
        if (polymorphic != 0) {
            rewriteIfFirst(owner, pc, opcode, Op.INVOKESTATIC_QUICK, polymorphic);
            return;
        }
        Method method = Resolver.resolveMethod(constants, index);
        if (method.has(Access.STATIC) != (opcode == Op.INVOKESTATIC)) {
            throw new IncompatibleClassChangeError(
                    "Expected " + (method.has(Access.STATIC) ? "instance not static" : "static") + " method "
                            + method.describe());
        }
        if (opcode == Op.INVOKESTATIC) {
            Initialiser.initialiseFor(owner, pc, method.owner);
            rewrite(pc, Op.INVOKESTATIC_QUICK, Linker.cellOf(method));
        } else if (opcode == Op.INVOKEINTERFACE) {
            rewrite(pc, Op.INVOKEINTERFACE_QUICK, Selector.of(owner.isTrusted ? method.owner : named, method).key);
        } else if ((opcode == Op.INVOKESPECIAL && !method.has(Access.PRIVATE)) || method.name.at(0) == '<') {
            Method target = specialTarget(owner, named, method);
            boolean checksNull = Verifier.mayCallSpecialOnNull(owner) && method.name.at(0) != '<';
            rewrite(pc, Op.INVOKESTATIC_QUICK, checksNull ? Wrappers.nullCheckingCell(target) : Linker.cellOf(target));
        } else {
            // Private methods too, because a virtual call checks its receiver for null.
            int slots = method.argumentSlots();
            int entry = named.isInterface() ? -1 : Vtables.indexOf(named, method);
            boolean fitsEntry = (entry >>> Layout.VTABLE_INDEX_BITS) == 0;
            if (fitsEntry && slots <= HotCalls.MOST_SLOTS) {
                int results = Descriptors.resultSlots(method.descriptor);
                int form = results == 0 ? Op.INVOKEVIRTUAL_VOID
                        : results == 2 ? Op.INVOKEVIRTUAL_PAIR : Op.INVOKEVIRTUAL_QUICK;
                rewrite(pc, form, (slots << Layout.VTABLE_INDEX_BITS) | entry);
            } else {
                rewrite(pc, Op.INVOKESTATIC_QUICK, Wrappers.forwarderCell(method));
            }
        }
    }

    /** A call of a superclass's method starts its search at the direct superclass, whichever one it names. */
    private static Method specialTarget(Klass owner, Klass named, Method method) {
        if (method.name.at(0) == '<') {
            return method;
        }
        Klass start = named != owner && !named.isInterface() && owner.isSubtypeOf(named) ? owner.parent : named;
        Method target = Resolver.requireMethod(start, method.name, method.descriptor);
        if (target.has(Access.STATIC)) {
            throw new IncompatibleClassChangeError("Expected instance not static method " + target.describe());
        }
        boolean isInherited = target.owner.isInterface() && target.owner != start;
        target = isInherited ? Overriding.findInInterfaces(start, method.name, method.descriptor, true) : target;
        if (target.owner != method.owner) {
            UserClasses.constrain(owner, target.owner, method.name, method.descriptor);
        }
        return target;
    }

    /** The quick form takes the place of both opcodes, and the operands move up. */
    private static void quickenWide(int pc) {
        int opcode = Bytes.u1(pc + 1);
        int form = switch (opcode) {
            case Op.ILOAD, Op.FLOAD, Op.ALOAD -> Op.WIDE_LOAD;
            case Op.LLOAD, Op.DLOAD -> Op.WIDE_LOAD_PAIR;
            case Op.ISTORE, Op.FSTORE, Op.ASTORE -> Op.WIDE_STORE;
            case Op.LSTORE, Op.DSTORE -> Op.WIDE_STORE_PAIR;
            case Op.IINC -> Op.WIDE_IINC;
            default -> Op.WIDE_RET;
        };
        int local = Bytes.u2(pc + 2);
        if (opcode == Op.IINC) {
            Magic.patch(pc + 3, Bytes.u1(pc + 4));
            Magic.patch(pc + 4, Bytes.u1(pc + 5));
        }
        rewrite(pc, form, local);
    }
}
