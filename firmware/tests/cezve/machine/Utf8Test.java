package cezve.machine;

/** Names are compared where they lie. */
public final class Utf8Test {
    public static void equalityNeedsEveryByte() {
        Utf8 name = Magic.utf8("java/util/List");
        Check.that("a slice equals its text", name.slice(null, 5, 9).is(Magic.utf8("util")));
        Check.that("the first byte counts", !name.is(Magic.utf8("lava/util/List")));
        Check.that("the length counts", !name.is(Magic.utf8("java/util/Lis")));
        Check.that("no part runs past the end", !name.hasAt(10, Magic.utf8("Lists")));
        Check.equal("the second slash", 9, name.indexOf('/', 5));
        Check.equal("a slash that is missing", name.length(), name.indexOf('/', 10));
    }

    public static void aPackageEndsAtTheLastSlash() {
        Utf8 name = Magic.utf8("a/b/C");
        Check.that("siblings share one", name.sharesPackageWith(Magic.utf8("a/b/Other")));
        Check.that("a subpackage is another", !name.sharesPackageWith(Magic.utf8("a/b/c/C")));
        Check.that("one of the same length is another", !name.sharesPackageWith(Magic.utf8("x/b/C")));
        Check.that("the unnamed package is one", Magic.utf8("A").sharesPackageWith(Magic.utf8("Bc")));
    }
}
