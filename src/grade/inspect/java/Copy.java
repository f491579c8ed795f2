package inspection;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.*;

/**
 * The student's program, rewritten with probes and with every edit behind a switch. So it is
 * compiled once, and trying an edit costs only a run.
 */
final class Copy {
    /** Most faults are found without the many edits of a later rank, which are slow to compile. */
    private static final int FIRST_RANKS = 1;
    private static final int MAX_COMPILATIONS = 6;

    final List<Node> nodes = new ArrayList<>();
    final List<Edit> edits = new ArrayList<>();
    /** The variables that a lambda or an inner class uses, which no edit may assign to. */
    final Set<Element> captured = new HashSet<>();
    final Types types;
    final Elements elements;
    private final List<Node> files = new ArrayList<>();
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager fileManager = javac.getStandardFileManager(null, null, null);
    private final List<String> options;
    private final ClassLoader libraries;
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    private int compiledRank = -1;
    private Loader reused;

    /** {@code sources} has each file's name and then its text. */
    Copy(List<String> sources, String classPath) throws IOException {
        options = Arrays.asList("-proc:none", "-nowarn", "-Xmaxerrs", "9999",
                "-XDstringConcat=inline", "-cp", classPath);
        List<URL> path = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator)) {
            path.add(new File(entry).toURI().toURL());
        }
        libraries = new URLClassLoader(path.toArray(new URL[0]), Copy.class.getClassLoader());

        List<Text> texts = new ArrayList<>();
        for (int i = 0; i < sources.size(); i += 2) {
            texts.add(new Text(i / 2, sources.get(i), sources.get(i + 1)));
        }
        JavacTask task = (JavacTask) javac.getTask(null, fileManager, null, options, null, texts);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        types = task.getTypes();
        elements = task.getElements();
        Reader reader = new Reader(Trees.instance(task));
        for (CompilationUnitTree it : units) files.add(reader.read(it, texts.get(files.size())));
        for (Node node : nodes) {
            if (reader.labels.contains(node.member.element)) node.member.isLeftAlone = true;
        }
    }

    /** Classes that have those edits, with their static fields as at the start of a program. */
    ClassLoader load(List<Edit> wanted, boolean mustBeNew) throws IllegalAccessException {
        int rank = wanted.stream().mapToInt(it -> it.value == null ? it.rank : 0).max().orElse(0);
        if (rank > compiledRank) {
            compile(Math.max(rank, FIRST_RANKS));
            reused = new Loader(classes, libraries);
            if (!reused.noteStaticFields()) reused = null;
        }
        if (reused != null && !reused.restoreStaticFields()) reused = null;
        boolean runsOnLoading = wanted.stream().anyMatch(edit -> edit.place.runsOnLoading());
        boolean canReuse = reused != null && !mustBeNew && !runsOnLoading;
        return canReuse ? reused : new Loader(classes, libraries);
    }

    /** What does not compile is left out: an edit, or else the probes of a whole method. */
    private void compile(int rank) {
        JavaFileManager inMemory = new ForwardingJavaFileManager<JavaFileManager>(fileManager) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location at, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(new File(name).toURI(), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        classes.put(name, new ByteArrayOutputStream());
                        return classes.get(name);
                    }
                };
            }
        };
        for (int tries = 0; tries < MAX_COMPILATIONS; tries++) {
            List<Text> texts = new ArrayList<>();
            for (Node top : files) {
                texts.add(new Text(top.file.number, top.file.name, top.rewritten(rank)));
            }
            DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
            if (javac.getTask(null, inMemory, errors, options, null, texts).call()) {
                compiledRank = rank;
                return;
            }
            for (Diagnostic<? extends JavaFileObject> error : errors.getDiagnostics()) {
                if (error.getKind() == Diagnostic.Kind.ERROR) leaveOut(error, rank);
            }
        }
        throw new IllegalStateException("the copy does not compile");
    }

    private void leaveOut(Diagnostic<? extends JavaFileObject> error, int rank) {
        String before = ((Text) error.getSource()).text.substring(0, (int) error.getPosition());
        Node member = nodes.get(numberAfter(Node.MEMBER, before));
        if (before.lastIndexOf(Node.EDIT) > before.lastIndexOf(Node.END)) {
            edits.get(numberAfter(Node.EDIT, before)).isLeftOut = true;
        } else if (error.getCode().contains("limit.code")) {
            // The method has grown too long, so the less likely half of its edits go.
            List<Edit> kept = new ArrayList<>(edits);
            kept.removeIf(edit -> edit.place.member != member || edit.rank > rank);
            kept.removeIf(edit -> edit.isLeftOut || edit.value != null);
            kept.sort(Comparator.comparing(edit -> edit.rank));
            kept.subList(kept.size() / 2, kept.size()).forEach(edit -> edit.isLeftOut = true);
        } else {
            member.isLeftAlone = true;
        }
    }

    private static int numberAfter(String marker, String text) {
        int start = text.lastIndexOf(marker) + marker.length();
        return Integer.parseInt(text.substring(start, text.indexOf('*', start)));
    }

    static final class Text extends SimpleJavaFileObject {
        final int number;
        final String name;
        final String text;

        Text(int number, String name, String text) {
            super(new File("file" + number, name).toURI(), Kind.SOURCE);
            this.number = number;
            this.name = name;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }
    }

    /** Makes a node of each tree that stands in the source and may run. */
    private final class Reader extends TreeScanner<Void, Void> {
        /** The constants that {@code case} labels name, which must stay constants. */
        final Set<Element> labels = new HashSet<>();
        private final Trees trees;
        private final List<VariableElement> locals = new ArrayList<>();
        private TreePath path;
        private Node parent;

        Reader(Trees trees) {
            this.trees = trees;
        }

        Node read(CompilationUnitTree unit, Text text) {
            path = new TreePath(unit);
            parent = new Node(unit, text, nodes.size());
            nodes.add(parent);
            scan(unit.getTypeDecls(), null);
            return parent;
        }

        @Override
        public Void scan(Tree tree, Void unused) {
            if (tree == null || tree instanceof ModifiersTree) return null;
            Node outer = parent;
            int outerLocals = locals.size();
            path = new TreePath(path, tree);
            Element element = trees.getElement(path);
            CompilationUnitTree unit = path.getCompilationUnit();
            int start = (int) trees.getSourcePositions().getStartPosition(unit, tree);
            int end = (int) trees.getSourcePositions().getEndPosition(unit, tree);
            Node node = outer.addChild(tree, start, end, nodes.size());
            if (node != null) {
                node.line = (int) unit.getLineMap().getLineNumber(node.focus());
                node.lastLine = (int) unit.getLineMap().getLineNumber(end - 1);
                node.element = element;
                node.type = trees.getTypeMirror(path);
                node.locals = new ArrayList<>(locals);
                if (node.isInLabel && element != null) labels.add(element);
                if (node.isInLambda && node.isOutsideLambda(element)) captured.add(element);
                nodes.add(node);
                parent = node;
            }
            if (tree instanceof VariableTree) scan(((VariableTree) tree).getInitializer(), null);
            else super.scan(tree, null);
            parent = outer;
            path = path.getParentPath();
            locals.subList(outerLocals, locals.size()).clear();
            if (tree instanceof VariableTree && element != null && !element.getKind().isField()) {
                locals.add((VariableElement) element);
            }
            return null;
        }
    }
}
