// Checks VarHandles on fields, statics, elements and views of bytes, with their conversions and errors.
import java.lang.invoke.*;
import java.nio.*;
import java.util.Arrays;

public class Variables {
    static short counter = -2;
    static String label;
    boolean flag;
    byte small = -128;
    long large;
    double real = 1;
    final int fixed = Integer.parseInt("4");

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle counterHandle = lookup.findStaticVarHandle(Variables.class, "counter", short.class);
        VarHandle labelHandle = lookup.findStaticVarHandle(Variables.class, "label", String.class);
        VarHandle flag = lookup.findVarHandle(Variables.class, "flag", boolean.class);
        VarHandle small = lookup.findVarHandle(Variables.class, "small", byte.class);
        VarHandle large = lookup.findVarHandle(Variables.class, "large", long.class);
        VarHandle real = lookup.unreflectVarHandle(Variables.class.getDeclaredField("real"));
        VarHandle fixed = lookup.findVarHandle(Variables.class, "fixed", int.class);
        Variables it = new Variables();

        System.out.println((int) counterHandle.getAndAdd((byte) 5) + " " + counter);
        System.out.println(labelHandle.compareAndSet((String) null, "set") + " " + (String) labelHandle.getAndSet("again"));
        System.out.println(flag.compareAndSet(it, false, true) + " " + flag.getAndBitwiseXor(it, true) + " " + it.flag);
        System.out.println((double) small.getAndAdd(it, (byte) -1) + " " + it.small);
        large.setRelease(it, 'a');
        System.out.println((long) large.compareAndExchange(it, 97, (Object) (1L << 40)) + " " + it.large);
        System.out.println((Object) real.getAndAdd(it, 0.5f) + " " + it.real + " " + (int) fixed.get(it));
        System.out.println(large.varType() + " " + large.coordinateTypes() + " "
                + fixed.isAccessModeSupported(VarHandle.AccessMode.SET));

        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class);
        VarHandle chars = MethodHandles.arrayElementVarHandle(char[].class);
        Object[] strings = new String[2];
        char[] letters = {'a', 'b', '\uffff'};
        objects.setVolatile(strings, 1, "one");
        System.out.println(chars.compareAndSet(letters, 2, '\uffff', 'c') + " " + new String(letters) + strings[1]);

        byte[] bytes = new byte[11];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 3, 0x8877665544332211L);
        VarHandle shorts = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
        VarHandle floats = MethodHandles.byteBufferViewVarHandle(float[].class, ByteOrder.BIG_ENDIAN);
        System.out.println(Arrays.toString(bytes) + (int) shorts.get(bytes, 2) + (float) floats.get(ByteBuffer.wrap(bytes), 6));

        attempt(() -> fixed.set(it, 5));
        attempt(() -> large.set(it, 0.5));
        attempt(() -> large.withInvokeExactBehavior().set(it, 1));
        attempt(() -> large.set(it));
        attempt(() -> large.get("text"));
        attempt(() -> large.get((Variables) null));
        attempt(() -> labelHandle.set(new Object()));
        attempt(() -> objects.set(strings, 0, 1));
        attempt(() -> objects.get(strings, 2));
        attempt(() -> shorts.get(bytes, 10));
        try {
            lookup.findVarHandle(String.class, "value", byte[].class);
        } catch (IllegalAccessException e) {
            System.out.println("no access");
        }
    }
}
