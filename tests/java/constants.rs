//! Dynamic constants, as other compilers and instrumenting tools write them.

use crate::support::{Folder, compile};

/// Run by `java`, it writes `Constants.class` with the JDK's own class-file API.
const WRITER: &str = r#"
import static java.lang.classfile.ClassFile.*;
import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.constant.*;

public class Main {
    static int calls;

    public static Object counted(java.lang.invoke.MethodHandles.Lookup lookup, String name, Class<?> type, Object... rest) {
        if (name.equals("fails")) throw new IllegalStateException("call " + ++calls);
        return type == String.class ? lookup.lookupClass() + " " + ++calls + java.util.List.of(rest) : (Object) 2.5f;
    }

    public static void show(Object value) {
        System.out.println(value instanceof Error error ? error.getClass() + " " + error.getCause() : value);
    }

    public static void main(String[] args) throws Exception {
        var main = ClassDesc.of("Main");
        var counted = ofConstantBootstrap(main, "counted", CD_Object, CD_Object.arrayType());
        var text = DynamicConstantDesc.ofNamed(counted, "text", CD_String, 1, 2L, "three", CD_int, MTD_void);
        var parse = MethodHandleDesc.ofMethod(DirectMethodHandleDesc.Kind.STATIC,
                CD_Long, "parseLong", MethodTypeDesc.of(CD_long, CD_String));
        DynamicConstantDesc<?>[] constants = {
            text, text, (DynamicConstantDesc<?>) NULL, TRUE,
            DynamicConstantDesc.ofNamed(counted, "real", CD_float),
            DynamicConstantDesc.ofNamed(BSM_INVOKE, "parsed", CD_long, parse, "-5000000000"),
            DynamicConstantDesc.ofNamed(BSM_GET_STATIC_FINAL, "MIN_VALUE", CD_double, CD_Double),
            DynamicConstantDesc.ofNamed(BSM_EXPLICIT_CAST, "cast", CD_byte, 200),
            Thread.State.BLOCKED.describeConstable().get(),
            DynamicConstantDesc.ofNamed(counted, "fails", CD_Object),
        };
        var show = MethodTypeDesc.of(CD_void, CD_Object);
        ClassFile.of().buildTo(java.nio.file.Path.of("Constants.class"),
                ClassDesc.of("Constants"), type -> type.withMethodBody("main",
                MethodTypeDesc.of(CD_void, CD_String.arrayType()), ACC_PUBLIC | ACC_STATIC, code -> {
            for (var constant : constants) {
                var kind = constant.constantType();
                code.trying(body -> {
                    body.ldc(constant);
                    if (kind.isPrimitive()) {
                        var shown = kind.equals(CD_byte) ? CD_int : kind;
                        body.invokestatic(CD_String, "valueOf", MethodTypeDesc.of(CD_String, shown));
                    }
                    body.invokestatic(main, "show", show);
                }, catches -> catches.catchingAll(handler -> handler.invokestatic(main, "show", show)));
            }
            code.return_();
        }));
    }
}"#;

#[test]
fn dynamic_constants_resolve_as_on_hotspot() {
    let folder = Folder::new();
    folder.write_classes(&compile(WRITER)).java("Main").prints("");
    assert!(folder.runs_like_java("", "Constants").contains("-5000000000\n4.9E-324\n-56\nBLOCKED"));
}
