//! Whole applications, as Debian builds them. `./dev applications` installs them.

use crate::support::{Folder, project_path};
use rayon::prelude::*;

const JYTHON: &str = "-Dpython.home=/usr/share/jython -Dpython.console.encoding=UTF-8 -Dpython.cachedir.skip=true \
                      org.python.util.jython -S words.py";
/// Each one's jars, Cezve's options, and the rest of its command line.
const APPLICATIONS: [(&[&str], &str, &str); 10] = [
    (&["h2"], "", "Database.java"),
    (&["log4j-api", "log4j-core"], "", "Logging.java"),
    (&["lucene-core-8.7.0"], "", "Search.java"),
    (&["clojure"], "", "clojure.main words.clj"),
    (&["jython"], "--config large.toml --dir /usr/share/jython --dir /etc/jython", JYTHON),
    (&["derby"], "", "Embedded.java written"),
    (&["Saxon-HE"], "", "net.sf.saxon.Query words.xq"),
    (&["antlr4", "antlr4-runtime", "antlr3-runtime", "stringtemplate4", "treelayout"], "", "Grammars.java written"),
    (&["groovy-all"], "", "groovy.ui.GroovyMain words.groovy"),
    (&["xstream"], "", "--add-opens java.base/java.util=ALL-UNNAMED Marshalling.java"),
];

#[test]
#[ignore = "needs large packages: ./dev applications"]
fn each_prints_what_it_does_on_java() {
    APPLICATIONS.par_iter().for_each(|(jars, options, program)| {
        let folder = Folder::plain();
        for file in project_path("tests/applications").read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.path(file.file_name().to_str().unwrap())).unwrap();
        }
        let class_path: String = jars.iter().map(|jar| format!("/usr/share/java/{jar}.jar:")).collect();
        let line = format!("-cp {class_path}. {program}");
        let expected = folder.java(&line);
        assert!(expected.status == 0 && !expected.out.is_empty(), "{expected:?}");
        for engine in ["model", "reference"] {
            drop(std::fs::remove_dir_all(folder.path("written")));
            folder.cezve(&format!("run --engine {engine} --dir . {options} {line}")).prints(&expected.out);
        }
    });
}
