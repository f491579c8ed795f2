package inspection;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What the rewritten copy of the student's program calls while it runs. */
public final class Probe {
    private static final int MAX_TABLES = 8;
    private static final int MAX_TEXT = 1 << 22;

    /** The switches of the edits that this run has. */
    public static boolean[] on;
    /** The run that is going on. */
    static Probe run;

    final List<Object> events = new ArrayList<>();
    final List<Object> changes = new ArrayList<>();
    long statementsLeft;
    boolean hasExited;
    /** How many statements may run without a change in any table. */
    private final long limit;
    /** How much of each table to watch, down and across. */
    private final int side;
    /** For each site, the edit that changes its value, or null. */
    private final Edit[] valueEdits;
    private final List<Table> tables = new ArrayList<>();
    private boolean isWatched;

    Probe(Copy copy, long limit, int side) {
        this.limit = statementsLeft = limit;
        this.side = side;
        valueEdits = new Edit[copy.nodes.size()];
        on = new boolean[2 * (copy.edits.size() + Node.GROUPS * copy.nodes.size())];
    }

    void start(List<Edit> edits, boolean isWatched) {
        this.isWatched = isWatched;
        for (Edit edit : edits) {
            if (edit.value != null) valueEdits[edit.place.site] = edit;
            else if (!edit.isLeftOut) edit.switches.forEach(number -> on[number] = true);
        }
    }

    /** Ends a run. Every later probe throws it again, in case the program catches it. */
    static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        Stop() {
            super(null, null, false, false);
            run.statementsLeft = -1;
        }
    }

    /** Comes before each statement. */
    public static void at(int site) {
        if (--run.statementsLeft < 0) throw new Stop();
        if (run.isWatched) run.events.add(Arrays.asList(site, ""));
    }

    /** Stands round an expression. */
    public static Object see(int site, Object value) {
        Edit edit = run.valueEdits[site];
        if (edit != null) return edit.value.apply(value);
        if (value instanceof String && ((String) value).length() > MAX_TEXT) throw new Stop();
        if (run.isWatched) run.events.add(Arrays.asList(site, show(value)));
        return value;
    }

    /** Stands round a variable that holds rows of cells. */
    public static Object table(int site, Object rows) {
        for (Table table : run.tables) {
            if (table.rows == rows) return rows;
        }
        if (rows != null && run.tables.size() < MAX_TABLES) {
            run.tables.add(new Table(site, rows));
            stored();
        }
        return rows;
    }

    /** Comes after each statement that may have changed a table. */
    public static void stored() {
        for (int index = 0; index < run.tables.size() && run.statementsLeft >= 0; index++) {
            run.tables.get(index).recordChanges(index);
        }
    }

    public static void exit(int code) {
        run.hasExited |= run.statementsLeft >= 0;
        throw new Stop();
    }

    public static void sleep(Object... time) throws InterruptedException {}

    /** As it is written in Java, or empty for an object, whose methods may be the student's. */
    private static String show(Object value) {
        if (value instanceof String && ((String) value).length() <= 80) return "\"" + value + "\"";
        if (value instanceof Character) return "'" + value + "'";
        if (value instanceof Enum) return ((Enum<?>) value).name();
        boolean isPlain = value == null || value instanceof Number || value instanceof Boolean;
        return isPlain ? String.valueOf(value) : "";
    }

    /** An array or a list of rows, with a copy of each row as it was when we last looked. */
    private static final class Table {
        final int site;
        final Object rows;
        final Object[] last = new Object[run.side];

        Table(int site, Object rows) {
            this.site = site;
            this.rows = rows;
        }

        void recordChanges(int index) {
            Object[] all = (Object[]) asArray(rows);
            for (int r = 0; r < all.length && r < run.side; r++) {
                Object row = asArray(all[r]);
                Object old = last[r];
                int width = row == null ? 0 : Array.getLength(row);
                // A row of two is a position or a direction.
                if (width < 3 || Objects.deepEquals(row, old)) continue;
                last[r] = Array.newInstance(row.getClass().getComponentType(), width);
                System.arraycopy(row, 0, last[r], 0, width);
                for (int c = 0; c < width && c < run.side; c++) {
                    Object cell = Array.get(row, c);
                    Object was = old != null && c < Array.getLength(old) ? Array.get(old, c) : null;
                    if (Objects.equals(cell, was) || was == null && cell.equals('\0')) continue;
                    int time = run.events.size();
                    run.changes.add(Arrays.asList(index, site, r, c, show(cell), time));
                    boolean hasRoom = run.changes.size() < MAX_TABLES * run.side * run.side;
                    run.statementsLeft = hasRoom ? run.limit : 0;
                }
            }
        }

        static Object asArray(Object items) {
            if (items == null || items.getClass().isArray()) return items;
            return ((List<?>) items).toArray();
        }
    }
}
