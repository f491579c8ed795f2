package inspection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a copy of a Java program again and again, as the grader asks. See {@code session.rs}. */
public final class Inspector {
    private static final int MAX_OUTPUT = 16 << 20;

    private final InputStream requests = System.in;
    private final PrintStream replies = System.out;
    /** One for all runs, since {@code java.lang.IO} keeps the first that it is given. */
    private final Keyboard keyboard = new Keyboard();
    private final String mainClass;
    private final Copy copy;
    private int runs;

    private Inspector(File ownClasses) throws IOException {
        List<String> program = request();
        mainClass = program.get(0);
        copy = new Copy(request(), ownClasses + File.pathSeparator + program.get(1));
        new Edits(copy, request(), request()).addAll();
        System.setIn(keyboard);
    }

    public static void serve(File ownClasses) throws Exception {
        Inspector inspector = new Inspector(ownClasses);
        List<Object> sites = new ArrayList<>();
        inspector.copy.nodes.forEach(node -> sites.add(node.describe()));
        inspector.reply(sites);
        while (true) {
            List<String> request = inspector.request();
            List<Object> reply = new ArrayList<>();
            if (request.get(0).equals("edits")) {
                inspector.copy.edits.forEach(edit -> reply.add(edit.describe()));
            } else {
                reply.addAll(inspector.run(request));
            }
            inspector.reply(reply);
        }
    }

    private List<Object> run(List<String> request) throws Exception {
        List<Edit> edits = new ArrayList<>();
        for (String number : request.get(1).split(" ")) {
            if (!number.isEmpty()) edits.add(copy.edits.get(Integer.parseInt(number)));
        }
        long limit = Long.parseLong(request.get(2));
        Probe run = Probe.run = new Probe(copy, limit, Integer.parseInt(request.get(3)));
        Screen output = new Screen();
        Screen errors = new Screen();
        System.setOut(new PrintStream(output, false, "UTF-8"));
        System.setErr(new PrintStream(errors, false, "UTF-8"));
        boolean isWatched = request.get(0).equals("watch");
        ClassLoader loader = copy.load(edits, isWatched);
        run.start(edits, isWatched);
        keyboard.type(request.get(4));
        // This closes the files that earlier runs left open.
        if (++runs % 900 == 0) System.gc();

        String error = "";
        try {
            callMain(loader.loadClass(mainClass), request.subList(5, request.size()));
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            error = thrown.getCause().getClass().getSimpleName();
        } catch (Error thrown) {
            error = thrown.getClass().getSimpleName();
        }
        boolean wasStopped = run.statementsLeft < 0 && !run.hasExited;
        run.statementsLeft = 0;
        Probe.stored();
        if (wasStopped) return Arrays.asList("stopped", "", "", "", run.changes, run.events);
        String ending = error.isEmpty() || run.hasExited ? "finished" : "crashed";
        return Arrays.asList(ending, error, output.toString("UTF-8"), errors.toString("UTF-8"),
                run.changes, run.events);
    }

    /** From Java 25 on, {@code main} need not be static, or have a parameter. */
    private static void callMain(Class<?> program, List<String> arguments) throws Exception {
        Object[] given = {arguments.toArray(new String[0])};
        for (Class<?> owner = program; owner != null; owner = owner.getSuperclass()) {
            for (Method main : owner.getDeclaredMethods()) {
                Class<?>[] types = main.getParameterTypes();
                boolean fits = types.length == 0 || types.length == 1 && types[0] == String[].class;
                if (!main.getName().equals("main") || !fits) continue;
                Object instance = null;
                if (!Modifier.isStatic(main.getModifiers())) {
                    Constructor<?> constructor = program.getDeclaredConstructor();
                    constructor.setAccessible(true);
                    instance = constructor.newInstance();
                }
                main.setAccessible(true);
                main.invoke(instance, types.length == 0 ? null : given);
                return;
            }
        }
        throw new NoSuchMethodException("main");
    }

    private List<String> request() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = requests.read(); next != 0; next = requests.read()) {
            if (next < 0) throw new EOFException();
            bytes.write(next);
        }
        return Arrays.asList(bytes.toString("UTF-8").split("\u001f", -1));
    }

    private void reply(List<Object> reply) throws IOException {
        StringBuilder line = new StringBuilder();
        writeJson(reply, line);
        replies.write(line.append('\n').toString().getBytes(UTF_8));
        replies.flush();
    }

    private static void writeJson(Object value, StringBuilder out) {
        if (value instanceof List) {
            String separator = "";
            out.append('[');
            for (Object item : (List<?>) value) {
                writeJson(item, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (value instanceof String) {
            out.append('"');
            for (char c : ((String) value).toCharArray()) {
                if (c >= ' ' && c != '"' && c != '\\') out.append(c);
                else out.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            }
            out.append('"');
        } else {
            out.append(value);
        }
    }

    private static final class Keyboard extends ByteArrayInputStream {
        Keyboard() {
            super(new byte[0]);
        }

        void type(String text) {
            buf = text.getBytes(UTF_8);
            count = buf.length;
            pos = 0;
        }
    }

    private static final class Screen extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (count > MAX_OUTPUT) throw new Probe.Stop();
            if (Probe.run.statementsLeft >= 0) super.write(bytes, start, length);
        }
    }
}
