package cezve.library.handles;

import cezve.library.Vm;
import cezve.library.reflection.ClassFile;
import cezve.library.reflection.Primitives;
import java.lang.invoke.WrongMethodTypeException;
import java.util.Objects;

/**
 * A call of one of VarHandle's signature-polymorphic methods. The VM passes four arguments after the handle, each
 * as a reference and a number, of which only the one of its type counts. They are converted as by {@code asType}.
 */
public final class HandleSite {
    static final int MOST_ARGUMENTS = 4;

    private final int operation;
    private final boolean isPlain;
    /** Of the arguments, and last of the result. */
    private final char[] letters;
    private final Class<?> result;
    private final String descriptor;
    /** The last handle that was found to fit. */
    private Variable checked;
    /** The first handle that has loaded from a byte array here without a conversion, and its view. */
    private Object loader = this;
    private ByteView loadedView;

    private HandleSite(Class<?> caller, String name, String descriptor) {
        this.descriptor = descriptor;
        operation = Operations.named(name);
        isPlain = Operations.isPlain(name);
        String[] types = Vm.typesIn(descriptor);
        letters = new char[types.length];
        for (int index = 0; index < letters.length; index++) {
            char letter = types[index].charAt(0);
            letters[index] = letter == '[' ? Primitives.REFERENCE : letter;
        }
        boolean isReference = letters[letters.length - 1] == Primitives.REFERENCE;
        result = isReference ? ClassFile.of(caller).typeOf(types[letters.length - 1]) : null;
    }

    public static HandleSite link(Class<?> caller, String name, String descriptor) {
        HandleSite site = new HandleSite(caller, name, descriptor);
        if (site.letters.length - 1 > MOST_ARGUMENTS) {
            throw site.mismatch();
        }
        return site;
    }

    private WrongMethodTypeException mismatch() {
        return new WrongMethodTypeException("the arguments or the result don't fit the VarHandle");
    }

    /** For a site whose result is a primitive or void. */
    public static long forNumber(HandleSite site, Object handle, Object first, long firstBits, Object second,
            long secondBits, Object third, long thirdBits, Object fourth, long fourthBits) {
        // It is this short so that the optimiser inlines it, and drops the arguments that it doesn't use.
        return handle == site.loader ? site.loadedView.load((byte[]) first, (int) secondBits)
                : convertToNumber(site, handle, first, firstBits, second, secondBits, third, thirdBits, fourth,
                        fourthBits);
    }

    private static long convertToNumber(HandleSite site, Object handle, Object first, long firstBits, Object second,
            long secondBits, Object third, long thirdBits, Object fourth, long fourthBits) {
        Variable variable = site.check(handle);
        char wanted = site.letters[site.letters.length - 1];
        if (variable.letter == Primitives.REFERENCE) {
            Object found = site.onReference(variable, first, firstBits, second, secondBits, third, thirdBits, fourth,
                    fourthBits);
            return wanted == 'V' || site.operation == Operations.SET ? 0
                    : wanted == 'Z' ? ((Boolean) found ? 1 : 0) : site.number(Primitives.REFERENCE, found, 0, wanted);
        }
        long found =
                site.onNumber(variable, first, firstBits, second, secondBits, third, thirdBits, fourth, fourthBits);
        return wanted == 'V' || site.operation == Operations.SET ? 0
                : site.number(site.letterOf(variable), null, found, wanted);
    }

    public static Object forReference(HandleSite site, Object handle, Object first, long firstBits, Object second,
            long secondBits, Object third, long thirdBits, Object fourth, long fourthBits) {
        Variable variable = site.check(handle);
        return site.result.cast(variable.letter == Primitives.REFERENCE
                ? site.onReference(variable, first, firstBits, second, secondBits, third, thirdBits, fourth, fourthBits)
                : Primitives.box(site.letterOf(variable),
                        site.onNumber(variable, first, firstBits, second, secondBits, third, thirdBits, fourth,
                                fourthBits)));
    }

    private Variable check(Object handle) {
        Variable variable = (Variable) handle;
        if (variable == checked && variable != null) {
            return variable;
        }
        if (!variable.supports(operation, isPlain)) {
            throw new UnsupportedOperationException();
        }
        if (letters.length - 1 != variable.coordinates + Operations.values(operation)
                || (variable.coordinates > 0 && letters[0] != Primitives.REFERENCE)
                || (variable.exact && !descriptor.equals(variable.descriptorFor(operation)))) {
            throw mismatch();
        }
        if (loadedView == null && operation == Operations.GET && variable.view != null && variable.view.isOfArrays()
                && letters[1] == 'I' && letters[2] == variable.letter) {
            adopt(variable);
        }
        checked = variable;
        return variable;
    }

    /** Other threads may use the site meanwhile, and must never find one handle with another's view. */
    private synchronized void adopt(Variable variable) {
        if (loadedView == null) {
            loadedView = variable.view;
            loader = variable;
        }
    }

    /** Of what the operation returns. */
    private char letterOf(Variable variable) {
        return operation == Operations.COMPARE_AND_SET ? 'Z' : operation == Operations.SET ? 'V' : variable.letter;
    }

    private Object onReference(Variable variable, Object first, long firstBits, Object second, long secondBits,
            Object third, long thirdBits, Object fourth, long fourthBits) {
        return switch (variable.coordinates) {
            case 0 -> variable.onReference(operation, null, 0, reference(0, first, firstBits, variable),
                    reference(1, second, secondBits, variable));
            case 1 -> variable.onReference(operation, first, 0, reference(1, second, secondBits, variable),
                    reference(2, third, thirdBits, variable));
            default -> variable.onReference(operation, first, (int) argument(1, second, secondBits, 'I'),
                    reference(2, third, thirdBits, variable), reference(3, fourth, fourthBits, variable));
        };
    }

    private long onNumber(Variable variable, Object first, long firstBits, Object second, long secondBits,
            Object third, long thirdBits, Object fourth, long fourthBits) {
        char letter = variable.letter;
        if (variable.view != null) {
            return variable.view.access(operation, isPlain, first, (int) argument(1, second, secondBits, 'I'),
                    argument(2, third, thirdBits, letter), argument(3, fourth, fourthBits, letter));
        }
        return switch (variable.coordinates) {
            case 0 -> variable.onNumber(operation, null, 0, argument(0, first, firstBits, letter),
                    argument(1, second, secondBits, letter));
            case 1 -> variable.onNumber(operation, first, 0, argument(1, second, secondBits, letter),
                    argument(2, third, thirdBits, letter));
            default -> variable.onNumber(operation, first, (int) argument(1, second, secondBits, 'I'),
                    argument(2, third, thirdBits, letter), argument(3, fourth, fourthBits, letter));
        };
    }

    /** An argument as a reference, or null for a position past the last. */
    private Object reference(int position, Object reference, long bits, Variable variable) {
        if (position >= letters.length - 1) {
            return null;
        }
        char given = letters[position];
        return variable.type.cast(given == Primitives.REFERENCE ? reference : Primitives.box(given, bits));
    }

    /** An argument as a number, or 0 for a position past the last. */
    private long argument(int position, Object reference, long bits, char wanted) {
        return position >= letters.length - 1 ? 0
                : letters[position] == wanted ? bits : number(letters[position], reference, bits, wanted);
    }

    private long number(char given, Object reference, long bits, char wanted) {
        if (given == wanted) {
            return bits;
        }
        char letter = given == Primitives.REFERENCE ? Primitives.letterIn(Objects.requireNonNull(reference)) : given;
        if (!Primitives.widens(letter, wanted)) {
            throw given != Primitives.REFERENCE ? mismatch() : new ClassCastException(
                    "Cannot cast " + reference.getClass().getName() + " to " + Primitives.type(wanted));
        }
        return Primitives.widen(given == Primitives.REFERENCE ? Primitives.bits(reference) : bits, letter, wanted);
    }
}
