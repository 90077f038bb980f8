/** Classes that are initialised while their superclass still is, and so before some of its interfaces. */
public class InitialisationOrder {
    static int note(String name) {
        System.out.println(name);
        return 0;
    }

    interface First {
        Object INHERITING = new Inheriting();
        Object REPEATING = new Repeating();
        int MARK = note("First");

        default void first() {}
    }

    interface Root {
        int MARK = note("Root");

        default void root() {}
    }

    interface Plain extends Root {
        int MARK = note("Plain has no default method, so it is never initialised");
    }

    interface Repeated extends Plain {
        int MARK = note("Repeated");

        default void repeated() {}
    }

    interface Last {
        int MARK = note("Last");

        default void last() {}
    }

    static class Parent implements First, Last, Repeated {
        static int mark = note("Parent");
    }

    static class Inheriting extends Parent {
        static int mark = note("Inheriting");
    }

    static class Repeating extends Parent implements Repeated {
        static int mark = note("Repeating");
    }

    public static void main(String[] args) {
        new Parent();
    }
}
