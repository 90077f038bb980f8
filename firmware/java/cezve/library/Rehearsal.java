package cezve.library;

/**
 * The ways in which a program or a thread ends. A trial run may never get to them, so {@code cezve synth} runs this
 * too, and puts the classes that it loads in the flash.
 */
public final class Rehearsal extends Thread {
    private Rehearsal() {}

    @Override
    public void run() {
        try {
            Thread.sleep(1000);
        } catch (InterruptedException expected) {
            throw new IllegalStateException(expected);
        }
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread thread = new Rehearsal();
        thread.start();
        Thread.sleep(1);
        thread.interrupt();
        thread.join();
        System.exit(0);
    }
}
