package inspection;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Compiles the other files of this package, and starts {@link Inspector}. They need the compiler's
 * tree classes, which Java 8 keeps in a jar that only a running Java can find.
 */
public final class Start {
    private Start() {}

    /** The one argument is the folder that holds those files. */
    public static void main(String[] arguments) throws Exception {
        File sources = new File(arguments[0]);
        File classes = new File(sources, "classes");
        classes.mkdir();
        String tools = System.getProperty("java.home") + "/../lib/tools.jar";
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        javac.run(null, null, null, "-proc:none", "-XDstringConcat=inline", "-cp", tools,
                "-sourcepath", sources.getParent(), "-d", classes.getPath(),
                new File(sources, "Inspector.java").getPath());
        URL[] path = {classes.toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, javac.getClass().getClassLoader())) {
            Class<?> inspector = loader.loadClass("inspection.Inspector");
            inspector.getMethod("serve", File.class).invoke(null, classes);
        }
    }
}
