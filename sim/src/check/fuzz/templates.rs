//! The pieces that generated methods are made of, in the assembler's syntax. Each is valid wherever its kind is.
//!
//! | Hole | Becomes |
//! |---|---|
//! | `{I}` `{J}` `{F}` `{D}` `{A}` `{S}` | An expression of a type, `A` being a `Base` or null; or a statement |
//! | `{index}` | An int that is usually a valid index |
//! | `{int}` `{long}` `{float}` `{double}` `{byte}` `{short}` | A literal, often an edge value |
//! | `{i}` `{j}` `{f}` `{d}` `{a}` | A local of a type; the same one throughout a piece |
//! | `{n}` | One of the locals 0 to 3, which any piece may overwrite |
//! | `{own}` | A local that no piece inside this one touches |
//! | `{pad}` | Up to three `nop`s |
//! | `{next}` | A method that comes later, so that calls end |
//! | `{x,y}` | One of the texts; the same position throughout a piece, when the lists are equally long |
//! | `@` | A prefix for labels |
//! | `~` | The case's package |
//!
//! Locals 13 to 20 hold arrays of four booleans, chars, floats, doubles, bytes, shorts, ints and longs, and
//! local 21 one of `Base`. Statements start and end with an empty operand stack.

/// Folds the value on the stack into the case's result.
pub const MIXERS: [(&str, &str); 5] = [
    ("MIX_I", "invokestatic ~Main mix (I)V"),
    ("MIX_J", "invokestatic ~Main mixLong (J)V"),
    ("MIX_F", "invokestatic java/lang/Float floatToIntBits (F)I | invokestatic ~Main mix (I)V"),
    ("MIX_D", "invokestatic java/lang/Double doubleToLongBits (D)J | invokestatic ~Main mixLong (J)V"),
    ("MIX_A", "invokestatic ~Main mixObject (Ljava/lang/Object;)V"),
];

/// The pieces of a kind: those without holes for other pieces, and the rest. Simple ones come first.
pub fn of_kind(kind: &str) -> [&'static [&'static str]; 2] {
    match kind {
        "I" => [INT_LEAVES, INTS],
        "J" => [&["lconst_{0,1}", "lload {j}", "ldc2_w {long}L", "ldc2_w {long}L", "getstatic ~Main shared J"], LONGS],
        "F" => [&["fconst_{0,1,2}", "fload {f}", "ldc {float}f", "ldc_w {float}f", "getstatic ~Main shared F"], FLOATS],
        "D" => [
            &["dconst_{0,1}", "dload {d}", "ldc2_w {double}d", "ldc2_w {double}d", "getstatic ~Main shared D"],
            DOUBLES,
        ],
        "A" => [OBJECT_LEAVES, OBJECTS],
        "index" => [
            &["iconst_{0,1,2,3}"],
            &["{I} | iconst_3 | iand", "iconst_{0,1,2,3}", "iconst_{0,1,2,3,4,m1}", "{I} | iconst_5 | irem"],
        ],
        _ => [&["nop", "iinc {i} {byte}", "iinc {i} {short}"], STATEMENTS],
    }
}

const INT_LEAVES: &[&str] = &[
    "iconst_{0,1,2,3,4,5,m1}",
    "iload {i}",
    "bipush {byte}",
    "sipush {short}",
    "ldc {int}",
    "ldc_w {int}",
    "iload {i} | istore_{n} | iload_{n}",
    "iconst_{0,1,2,3,4,5,m1}",
    "getstatic ~Main shared {I,Z,B,C,S}",
];

const INTS: &[&str] = &[
    "{I} | {I} | i{add,sub,mul,and,or,xor}",
    "{I} | {I} | i{shl,shr,ushr}",
    "{I} | {I} | i{div,rem}",
    "{I} | {ineg,i2b,i2c,i2s}",
    "{I} | ldc {int} | {ineg,i2b,i2c,i2s} | isub",
    "{I} | aload {a} | invokestatic ~Main spin (IL~Base;)I | invokestatic ~Late make ()L~Base; | invokestatic ~Main spin (IL~Base;)I",
    "{I} | istore_{n} | {I} | istore 4 | iload 4 | iload {i} | i{add,sub,mul,and,or,xor,shl,shr,ushr}",
    "{J} | l2i",
    "{F} | f2i",
    "{D} | d2i",
    "{J} | {J} | lcmp",
    "{F} | {F} | fcmp{l,g}",
    "{D} | {D} | dcmp{l,g}",
    "{I} | if{eq,ne,lt,ge,gt,le} @a | {I} | goto @b | @a: | {I} | @b:",
    "{I} | {I} | if_icmp{eq,ne,lt,ge,gt,le} @a | iconst_1 | goto @b | @a: | {I} | @b:",
    "{A} | {A} | if_acmp{eq,ne} @a | iconst_1 | goto_w @b | @a: | iconst_0 | @b:",
    "{A} | if{null,nonnull} @a | iconst_1 | goto @b | @a: | iconst_0 | @b:",
    "aload {13,14,17,18,19} | {index} | {b,c,b,s,i}aload",
    "aload {13,14,17,18,19} | {index} | dup2 | {I} | {b,c,b,s,i}astore | {b,c,b,s,i}aload",
    "{A} | dup | {I} | putfield ~Base own {I,Z,B,C,S} | getfield ~Base own {I,Z,B,C,S}",
    "aload {13,19,20,21} | arraylength",
    "{A} | getfield ~Base own {I,Z,B,C,S}",
    "{A} | instanceof ~{Base,Leaf,Shape,Round}",
    "aload {13,21} | instanceof [{Z,Ljava/lang/Object;,L~Shape;,L~Leaf;,I}",
    "{A} | {I} | invokevirtual ~Base {open,locked,hidden,local,inherited,area} (I)I",
    "{A} | {I} | invokeinterface ~Shape {inherited,area} (I)I",
    "{A} | checkcast ~Round | {I} | invokeinterface ~Round {inherited,area} (I)I",
    "{I} | invokestatic ~Main narrow (I){Z,B,C,S}",
    "{I} | {J} | {A} | invokestatic ~Main {next} (IJL~Base;)I",
    "{I} | {J} | {F} | invokestatic ~Base join (IJF)Ljava/lang/String; | invokevirtual java/lang/String hashCode ()I",
    "{I} | sipush 255 | iand | {J} | {A} | invokestatic ~Main descend (IJL~Base;)I",
    "{I} | {I} | swap | isub",
    "{I} | dup | imul",
    // Values that stay on the stack while their locals change, and across calls.
    "iload {i} | {I} | dup | istore {i} | iload {i} | iinc {i} {byte} | iload {i} | isub | ixor | isub",
    "iload {i} | {I} | {I} | invokestatic ~Main shuffle (III)I | iload {i} | isub",
    "{I} | {I} | invokestatic ~Main isLess (II)Z | if{eq,ne} @a | {I} | goto @b | @a: | iload {i} | @b:",
    "{I} | {I} | dup_x1 | isub | ixor",
    "{I} | {I} | {I} | dup_x2 | isub | ixor | isub",
    "{J} | {I} | dup_x2 | i2l | lsub | l2i | ixor",
    "{I} | {I} | dup2 | isub | ixor | isub",
    "{I} | {I} | {I} | dup2_x1 | isub | ixor | isub | ixor",
    "{I} | {I} | {I} | {I} | dup2_x2 | isub | ixor | isub | ixor | isub",
    "{J} | {I} | {I} | dup2_x2 | isub | i2l | lxor | l2i | isub | ixor",
    "{I} | {A} | {I} | pop2",
];

const LONGS: &[&str] = &[
    "{J} | {J} | l{add,sub,mul,and,or,xor}",
    "{J} | {I} | l{shl,shr,ushr}",
    "{J} | {J} | l{div,rem}",
    "{J} | lneg",
    "{I} | i2l",
    "{F} | f2l",
    "{D} | d2l",
    "{J} | lstore_{n} | lload_{n}",
    "aload 20 | {index} | laload",
    "aload 20 | {index} | dup2 | {J} | lastore | laload",
    "{A} | dup | {J} | putfield ~Base own J | getfield ~Base own J",
    "{A} | getfield ~Base own J",
    "{J} | dup2 | lmul",
    "{J} | invokestatic java/lang/Long valueOf (J)Ljava/lang/Long; | invokevirtual java/lang/Number longValue ()J",
    "{J} | bipush {0,1,31,32,33,63} | l{shl,ushr,shr,shl,ushr,shr} | bipush 32 | l{ushr,shr,shl,shr,shl,ushr}",
    "{I} | i2l | ldc2_w {4294967295,255,-1}L | land",
    "lload {j} | {J} | dup2 | lstore {j} | lsub | lload {j} | lxor",
    "{I} | {J} | invokestatic ~Main halves (IJ)J",
    "{I} | {J} | dup2_x1 | pop2 | i2l | lsub",
    "{J} | {J} | dup2_x2 | lsub | lxor",
    "{J} | {D} | pop2",
    "{J} | invokestatic ~Main same (J)J",
];

const FLOATS: &[&str] = &[
    "{F} | {F} | f{add,sub,mul,div,rem}",
    "{F} | fneg",
    "{I} | i2f",
    "{J} | l2f",
    "{D} | d2f",
    "{F} | fstore_{n} | fload_{n}",
    "aload 15 | {index} | faload",
    "{A} | getfield ~Base own F",
    "{F} | invokestatic ~Main same (F)F",
];

const DOUBLES: &[&str] = &[
    "{D} | {D} | d{add,sub,mul,div,rem}",
    "{D} | dneg",
    "{I} | i2d",
    "{J} | l2d",
    "{F} | f2d",
    "{D} | dstore_{n} | dload_{n}",
    "aload 16 | {index} | daload",
    "{A} | getfield ~Base own D",
    "{D} | invokestatic ~Main same (D)D",
    "{D} | invokestatic java/lang/Math sqrt (D)D",
];

const OBJECT_LEAVES: &[&str] = &[
    "aload {a}",
    "new ~Leaf | dup | invokespecial ~Leaf <init> ()V",
    "aload {a} | astore_{n} | aload_{n}",
    "new ~other/Middle | dup | invokespecial ~other/Middle <init> ()V",
    "aload {a}",
    "new ~Base | dup | invokespecial ~Base <init> ()V",
    "aconst_null",
];

const OBJECTS: &[&str] = &[
    "{A} | checkcast ~{Base,Leaf}",
    "{A} | getfield ~Base own L~Base;",
    "aload 21 | {index} | aaload",
    "getstatic ~Main shared L~Base;",
    "new ~Leaf | dup | invokespecial ~Leaf <init> ()V | dup | {A} | putfield ~Base own L~Base;",
    "{A} | {A} | swap | pop",
    "{A} | {I} | {A} | dup_x2 | pop2 | pop",
    "{A} | invokestatic ~Main same (L~Base;)L~Base;",
    "{A} | invokestatic ~Main litter ()V",
];

const STATEMENTS: &[&str] = &[
    "{I} | MIX_I",
    "{J} | MIX_J",
    "{F} | MIX_F",
    "{D} | MIX_D",
    "{A} | MIX_A",
    "{I} | istore {i}",
    "{J} | lstore {j}",
    "{F} | fstore {f}",
    "{D} | dstore {d}",
    "{A} | astore {a}",
    "{I} | putstatic ~Main shared {I,Z,B,C,S}",
    "{J} | putstatic ~Main shared J | {F} | putstatic ~Main shared F",
    "{D} | putstatic ~Main shared D | {A} | putstatic ~Main shared L~Base;",
    "{A} | {I} | putfield ~Base own {I,Z,B,C,S}",
    "{A} | dup | {J} | putfield ~Base own J | {F} | putfield ~Base own F",
    "{A} | dup | {D} | putfield ~Base own D | {A} | putfield ~Base own L~Base;",
    "aload {13,14,17,18,19} | {index} | {I} | {b,c,b,s,i}astore",
    "aload 15 | {index} | {F} | fastore | aload 16 | {index} | {D} | dastore",
    "aload 20 | {index} | {J} | lastore | aload 21 | {index} | {A} | aastore",
    "{index} | anewarray ~{Base,Leaf,Shape,Round} | {index} | {A} | aastore",
    // One store meets arrays of two classes.
    "bipush 40 | istore {own} | @a: | aload 21 | iload {own} | iconst_1 | iand | ifeq @b | pop | iconst_1 | anewarray java/lang/Object | @b: | iconst_0 | aload {a} | aastore | iinc {own} -1 | iload {own} | ifgt @a",
    "{index} | newarray {4,5,6,7,8,9,10,11} | MIX_A",
    "{index} | {index} | multianewarray [[[{J,L~Base;} 2 | {index} | aaload | MIX_A",
    "aload {14,21} | {index} | aload {14,21} | {index} | {index} | invokestatic java/lang/System arraycopy (Ljava/lang/Object;ILjava/lang/Object;II)V",
    "{ldc,ldc_w} \"text {int}\" | invokevirtual java/lang/String hashCode ()I | MIX_I",
    "{F} | {F} | f{add,sub,mul,div,rem} | MIX_F | {D} | {D} | d{add,sub,mul,div,rem} | MIX_D",
    "{S} | {S} | {S}",
    "{I} | if{eq,ne,lt,ge,gt,le} @a | {S} | goto_w @b | @a: | {S} | @b:",
    "iconst_{1,2,3} | istore {own} | @a: | {S} | iinc {own} -1 | iload {own} | ifgt @a",
    // A loop that the optimiser can enter, with a handler inside it. Its last round may load a class.
    "bipush {3,5,9} | istore {own} | @a: | iload {own} | ifle @e | @b: | {S} | @c: | goto @f | @d: | MIX_A | @f: | iinc {own} -1 | goto @a | @e: | .catch @b @c @d java/lang/RuntimeException",
    "bipush 80 | istore {own} | @a: | iload {own} | ifle @e | aload {a} | iload {own} | iconst_2 | if_icmpne @b | pop | {A} | @b: | iload {own} | invokevirtual ~Base {open,locked,area} (I)I | MIX_I | iinc {own} -1 | goto @a | @e:",
    // The site turns hot on one receiver, and then meets another.
    "bipush 70 | istore {own} | @a: | iload {own} | iconst_2 | if_icmple @b | aload {a} | goto @c | @b: | {A} | @c: | iload {own} | {invokevirtual ~Base open,invokevirtual ~Base hidden,invokevirtual ~Base local,invokeinterface ~Shape area} (I)I | MIX_I | iinc {own} -1 | iload {own} | ifgt @a",
    "{index} | {pad} | tableswitch @d {0,1,-1} @a @b @d @a | @a: | {S} | @b: | {S} | goto @e | @d: | iinc {i} 7 | @e:",
    "{I} | {pad} | lookupswitch @d -2147483648 @a -1 @b 0 @a 3 @e 2147483647 @b | @a: | {S} | @b: | iinc {i} 3 | @d: | {S} | @e:",
    "{I} | {pad} | {lookupswitch @a,tableswitch @a 2147483647 @b,lookupswitch @a 1 @b} | @a: | iinc {i} 5 | @b:",
    "{jsr,jsr_w} @a | iinc {i} 1 | jsr @a | goto @b | @a: | astore {own} | {I} | MIX_I | ret {own} | @b:",
    "@a: | {S} | @b: | goto @d | @c: | MIX_A | {S} | @d: | .catch @a @b @c java/lang/{ArithmeticException,RuntimeException,NullPointerException,Error}",
    "{I} | ifne @a | {new java/lang/Error | dup | invokespecial java/lang/Error <init> ()V,aconst_null} | athrow | @a:",
    "aload 13 | monitorenter | @a: | {S} | @b: | aload 13 | monitorexit | goto @d | @c: | aload 13 | monitorexit | athrow | @d: | .catch @a @b @c any",
    "{I} | bipush 15 | iand | bipush 13 | if_icmpne @a | invokestatic ~Main endless ()V | @a:",
];

pub const METHOD_DESCRIPTOR: &str = "(IJL~Base;)I";

/// The methods that every case's main class has: name, descriptor, locals and code.
pub const HELPERS: &[(&str, &str, u16, &str)] = &[
    ("mix", "(I)V", 1, "iload_0 | i2l | MIX_J | return"),
    ("mixLong", "(J)V", 2, "getstatic ~Main result J | ldc2_w 1000003L | lmul | lload_0 | lxor | putstatic ~Main result J | return"),
    (
        "mixObject",
        "(Ljava/lang/Object;)V",
        1,
        "aload_0 | ifnull none | aload_0 | invokevirtual java/lang/Object getClass ()Ljava/lang/Class;
         invokevirtual java/lang/Class getName ()Ljava/lang/String; | invokevirtual java/lang/String hashCode ()I | MIX_I | none: | return",
    ),
    ("narrow", "(I)Z", 1, "iload_0 | ireturn"),
    ("narrow", "(I)B", 1, "iload_0 | ireturn"),
    ("narrow", "(I)C", 1, "iload_0 | ireturn"),
    ("narrow", "(I)S", 1, "iload_0 | ireturn"),
    ("same", "(J)J", 2, "lload_0 | lreturn"),
    ("same", "(F)F", 1, "fload_0 | freturn"),
    ("same", "(D)D", 2, "dload_0 | dreturn"),
    ("same", "(L~Base;)L~Base;", 1, "aload_0 | areturn"),
    ("shuffle", "(III)I", 3, "iload_0 | iload_2 | istore_0 | iload_1 | istore_2 | istore_1 | iload_0 | iload_1 | isub | iload_2 | ixor | ireturn"),
    ("isLess", "(II)Z", 2, "iload_0 | iload_1 | if_icmpge no | iconst_1 | goto end | no: | iconst_0 | end: | ireturn"),
    ("halves", "(IJ)J", 3, "iload_0 | i2l | bipush 32 | lshl | lload_1 | bipush 32 | lushr | lor | lreturn"),
    (
        "spin",
        "(IL~Base;)I",
        3,
        "sipush 150 | istore_2 | again: | aload_1 | iload_0 | invokevirtual ~Base quiet (I)I | istore_0
         iinc 2 -1 | iload_2 | ifgt again | iload_0 | ireturn",
    ),
    ("last", METHOD_DESCRIPTOR, 4, "iload_0 | ireturn"),
    ("litter", "()V", 0, "sipush 5000 | newarray 11 | pop | return"),
    ("endless", "()V", 200, "invokestatic ~Main endless ()V | return"),
    // Its references are spilled while it allocates, and used after they are filled.
    (
        "descend",
        METHOD_DESCRIPTOR,
        9,
        "iload_0 | ifle bottom | iconst_1 | newarray 10 | astore 8 | aload 8 | iconst_0 | iload_0 | iastore
         lload_1 | iload_0 | iconst_1 | isub | lload_1 | ldc2_w 4294967297L | ladd | aload_3 | invokestatic ~Main descend (IJL~Base;)I
         i2l | lxor | l2i | aload 8 | iconst_0 | iaload | iadd | ireturn
         bottom: | aload_3 | instanceof ~Leaf | ireturn",
    ),
    (
        "run",
        "()J",
        1,
        // The optimiser translates only what has run, so it is the later rounds that try its code.
        "iconst_3 | istore_0 | again: | bipush 6 | putstatic ~Main fuel I
         iconst_3 | ldc2_w -4294967296L | new ~Base | dup | invokespecial ~Base <init> ()V | invokestatic ~Main m0 (IJL~Base;)I | MIX_I
         iinc 0 -1 | iload_0 | ifgt again | getstatic ~Main result J | lreturn",
    ),
];
