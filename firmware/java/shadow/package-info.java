/**
 * The private members of the JDK that the firmware uses, declared public so that it compiles.
 *
 * <p>The linker drops these classes and takes {@code shadow.} out of every name, so the chip resolves each use
 * in the real class. A member that the JDK lacks fails the zygote's build by name.
 */
package shadow;
