package cezve.library.handles;

import cezve.library.Vm;
import cezve.library.reflection.Elements;
import cezve.library.reflection.Members;
import cezve.library.reflection.Openings;
import cezve.library.reflection.Primitives;
import cezve.machine.Replace;
import cezve.machine.Supplies;
import java.lang.constant.ClassDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.VarHandleDesc;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.Reflection;

/** Every VarHandle: where a variable is, and the operations on it. With one processor, all are volatile. */
@Supplies("java/lang/invoke/MethodHandles")
final class Variable extends shadow.java.lang.invoke.VarHandle implements Cloneable {
    private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup.";
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    final Class<?> type;
    final char letter;
    /** How many arguments find the variable: an object, and then an index. */
    final int coordinates;
    /** The object's type, or the class of a static. */
    final Class<?> holder;
    /** Null unless it is a field. */
    private Field field;
    private char stored;
    private long offset;
    private boolean isReadOnly;
    /** Null unless it is a view of bytes. */
    ByteView view;

    private Variable(Class<?> type, int coordinates, Class<?> holder) {
        super(null);
        this.type = type;
        this.coordinates = coordinates;
        this.holder = holder;
        letter = stored = Primitives.letter(type);
    }

    /** It would start method handles. */
    @Replace("java/lang/invoke/VarHandle.<clinit>")
    static void prepareGuards() {}

    private static Variable of(MethodHandles.Lookup lookup, Class<?> holder, Field field)
            throws IllegalAccessException {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        Class<?> caller = lookup.lookupClass();
        boolean isInPackage = !Modifier.isPrivate(field.getModifiers())
                && (lookup.lookupModes() & MethodHandles.Lookup.PACKAGE) != 0
                && caller.getPackageName().equals(field.getDeclaringClass().getPackageName());
        boolean isOpen = Modifier.isPublic(field.getModifiers()) || isInPackage
                || (lookup.lookupModes() & Modifier.PRIVATE) != 0;
        boolean isForProgram = caller.getClassLoader() != null || lookup.previousLookupClass() != null;
        if (!isOpen || (isForProgram && !Reflection.verifyMemberAccess(
                caller, field.getDeclaringClass(), isStatic ? null : holder, field.getModifiers()))) {
            throw new IllegalAccessException("no access to " + field + " from " + lookup);
        }
        if (lookup.previousLookupClass() != null) {
            lookup.accessClass(holder);
            Openings.requireOpen(field);
        }
        Variable variable = new Variable(field.getType(), isStatic ? 0 : 1,
                isStatic ? field.getDeclaringClass() : holder);
        variable.field = field;
        variable.stored = Primitives.stored(field);
        variable.offset = Members.offsetOf(null, field);
        variable.isReadOnly = Modifier.isFinal(field.getModifiers());
        return variable;
    }

    private static Field find(Class<?> holder, String name, Class<?> type, boolean isStatic)
            throws ReflectiveOperationException {
        Field field = Members.findField(Objects.requireNonNull(holder), name, Objects.requireNonNull(type));
        if (field == null) {
            throw new NoSuchFieldException("no such field: " + holder.getName() + "." + name + "/" + type.getName());
        }
        if (Modifier.isStatic(field.getModifiers()) != isStatic) {
            throw new IllegalAccessException((isStatic ? "expected a static field: " : "expected a non-static field: ")
                    + field);
        }
        return field;
    }

    @Replace(LOOKUP + "findVarHandle")
    static Object ofField(MethodHandles.Lookup self, Class<?> holder, String name, Class<?> type)
            throws ReflectiveOperationException {
        return of(self, holder, find(holder, name, type, false));
    }

    @Replace(LOOKUP + "findStaticVarHandle")
    static Object ofStatic(MethodHandles.Lookup self, Class<?> holder, String name, Class<?> type)
            throws ReflectiveOperationException {
        return of(self, holder, find(holder, name, type, true));
    }

    @Replace(LOOKUP + "unreflectVarHandle")
    static Object ofReflected(MethodHandles.Lookup self, Field field) throws IllegalAccessException {
        return of(self, field.getDeclaringClass(), field);
    }

    @Replace
    static Object arrayElementVarHandle(Class<?> array) {
        if (!array.isArray()) {
            throw new IllegalArgumentException("not an array: " + array);
        }
        return new Variable(array.getComponentType(), 2, array);
    }

    private static Variable view(Class<?> array, ByteOrder order, Class<?> holder) {
        Variable variable = new Variable(((Variable) arrayElementVarHandle(array)).type, 2, holder);
        if (variable.letter == Primitives.REFERENCE || Primitives.bytes(variable.letter) == 1) {
            throw new UnsupportedOperationException();
        }
        variable.view = new ByteView(variable.letter, Objects.requireNonNull(order), holder == ByteBuffer.class);
        return variable;
    }

    @Replace
    static Object byteArrayViewVarHandle(Class<?> array, ByteOrder order) {
        return view(array, order, byte[].class);
    }

    @Replace
    static Object byteBufferViewVarHandle(Class<?> array, ByteOrder order) {
        return view(array, order, ByteBuffer.class);
    }

    @Override
    public VarHandle withInvokeExactBehavior() {
        return withExactness(true);
    }

    @Override
    public VarHandle withInvokeBehavior() {
        return withExactness(false);
    }

    private VarHandle withExactness(boolean isExact) {
        try {
            Variable copy = exact == isExact ? this : (Variable) clone();
            copy.exact = isExact;
            return (VarHandle) (Object) copy;
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** Of a call that needs no conversion. */
    String descriptorFor(int operation) {
        String value = type.descriptorString();
        return "(" + (coordinates > 0 ? holder.descriptorString() : "") + (coordinates > 1 ? "I" : "")
                + value.repeat(Operations.values(operation)) + ")"
                + (operation == Operations.SET ? "V" : operation == Operations.COMPARE_AND_SET ? "Z" : value);
    }

    @Override
    public Class<?> varType() {
        return type;
    }

    @Override
    public List<Class<?>> coordinateTypes() {
        return List.<Class<?>>of(holder, int.class).subList(0, coordinates);
    }

    /** The JDK's method would call one that only a class in its own package can override. */
    @Replace("java/lang/invoke/VarHandle.accessModeTypeUncached")
    static MethodType typeOfAccess(Variable self, int ordinal) {
        AccessType access = AccessType.values()[ordinal];
        return self.coordinates < 2 ? access.accessModeType(self.coordinates == 0 ? null : self.holder, self.type)
                : access.accessModeType(self.holder, self.type, int.class);
    }

    @Override
    public Optional<VarHandleDesc> describeConstable() {
        Optional<ClassDesc> owner = (field != null ? field.getDeclaringClass() : holder).describeConstable();
        Optional<ClassDesc> value = type.describeConstable();
        if (view != null || owner.isEmpty() || value.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(switch (coordinates) {
            case 0 -> VarHandleDesc.ofStaticField(owner.get(), field.getName(), value.get());
            case 1 -> VarHandleDesc.ofField(owner.get(), field.getName(), value.get());
            default -> VarHandleDesc.ofArray(owner.get());
        });
    }

    @Override
    public boolean isAccessModeSupported(VarHandle.AccessMode mode) {
        return supports(Operations.named(mode.methodName()), Operations.isPlain(mode.methodName()));
    }

    boolean supports(int operation, boolean isPlain) {
        if (view != null) {
            return view.supports(operation, isPlain);
        }
        if (isReadOnly) {
            return operation == Operations.GET;
        }
        return operation < Operations.ADD || (letter != Primitives.REFERENCE
                && (operation == Operations.ADD ? letter != 'Z' : letter != 'F' && letter != 'D'));
    }

    /** Checks the first coordinate, and returns what Unsafe takes for it. */
    private Object baseFor(Object object) {
        if (coordinates == 0) {
            UNSAFE.ensureClassInitialized(holder);
            return Vm.staticBase(holder);
        }
        return object.getClass() == holder ? object : holder.cast(object);
    }

    private long offsetFor(Object base, int index) {
        if (coordinates < 2) {
            return offset;
        }
        int length = Array.getLength(base);
        if (index < 0 || index >= length) {
            throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        }
        return Elements.offset(index, letter);
    }

    /** The value of a compare-and-set is the second, and it returns a Boolean. */
    Object onReference(int operation, Object object, int index, Object first, Object second) {
        Object base = baseFor(object);
        long at = offsetFor(base, index);
        Object value = Operations.values(operation) == 2 ? second : first;
        if (coordinates == 2 && value != null && !base.getClass().getComponentType().isInstance(value)) {
            throw new ArrayStoreException();
        }
        return switch (operation) {
            case Operations.GET -> UNSAFE.getReference(base, at);
            case Operations.COMPARE_AND_SET -> Boolean.valueOf(UNSAFE.compareAndSetReference(base, at, first, second));
            case Operations.COMPARE_AND_EXCHANGE -> UNSAFE.compareAndExchangeReference(base, at, first, second);
            case Operations.GET_AND_SET -> UNSAFE.getAndSetReference(base, at, first);
            default -> {
                UNSAFE.putReference(base, at, first);
                yield null;
            }
        };
    }

    long onNumber(int operation, Object object, int index, long first, long second) {
        Object base = baseFor(object);
        long at = offsetFor(base, index);
        if (operation == Operations.SET) {
            Primitives.store(base, at, stored, first);
            return 0;
        }
        if (Operations.values(operation) == 2) {
            long found = exchange(base, at, stored, first, second);
            return operation == Operations.COMPARE_AND_EXCHANGE ? found : found == first ? 1 : 0;
        }
        while (true) {
            long found = Primitives.load(base, at, stored);
            if (operation == Operations.GET
                    || exchange(base, at, stored, found, Operations.apply(operation, letter, found, first)) == found) {
                return found;
            }
        }
    }

    static long exchange(Object base, long at, char stored, long expected, long value) {
        return switch (stored) {
            case 'Z', 'B' -> UNSAFE.compareAndExchangeByte(base, at, (byte) expected, (byte) value);
            case 'C' -> UNSAFE.compareAndExchangeChar(base, at, (char) expected, (char) value);
            case 'S' -> UNSAFE.compareAndExchangeShort(base, at, (short) expected, (short) value);
            case 'J', 'D' -> UNSAFE.compareAndExchangeLong(base, at, expected, value);
            default -> UNSAFE.compareAndExchangeInt(base, at, (int) expected, (int) value);
        };
    }
}
