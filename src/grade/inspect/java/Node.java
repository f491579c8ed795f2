package inspection;

import com.sun.source.tree.*;
import java.util.*;
import java.util.function.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;

/** A piece of the student's source, with the edits that were made to it, and how to rewrite it. */
final class Node {
    /** These comments in the rewritten text tell whose fault a compiler's error is. */
    static final String MEMBER = "/*member ";
    static final String EDIT = "/*edit ";
    static final String END = "/*end*/";
    /** A node's edits are in three groups: instead of it, before it and after it. */
    static final int GROUPS = 3;
    private static final String IF = "if (ON) {TEXT}";
    private static final String PROBE = "inspection.Probe.";
    private static final String IF_THEN_LOOK = "if (ON) {TEXT" + PROBE + "stored();}";
    private static final String CELL = "([\\w.$]+)";
    private static final String ROW = "(" + CELL + "\\[]|java.util.\\w*List<" + CELL + ">)";
    private static final String TABLE = ROW + "\\[]|java.util.\\w*List<" + ROW + ">";

    final Tree tree;
    final Copy.Text file;
    final int site;
    final List<Node> children = new ArrayList<>();
    Node parent;
    /** The method or field that holds it. */
    Node member = this;
    int start;
    int end;
    int line;
    int lastLine;
    Element element;
    TypeMirror type;
    List<VariableElement> locals = Collections.emptyList();
    boolean isInLabel;
    boolean isInLambda;
    /** As {@code b} in {@code int a, b;} */
    boolean sharesItsType;
    /** For a member: it gets no probes and no edits. */
    boolean isLeftAlone;

    final Map<Edit, String> instead = new LinkedHashMap<>();
    final Map<Edit, String> before = new LinkedHashMap<>();
    final Map<Edit, String> after = new LinkedHashMap<>();

    private Boolean isStatement;
    private Boolean isValue;
    private String text;

    /** A whole file. */
    Node(Tree tree, Copy.Text file, int site) {
        this.tree = tree;
        this.file = file;
        this.site = site;
        this.end = file.text.length();
    }

    /** Null for a tree that the compiler made up, which has no text of its own. */
    Node addChild(Tree child, int childStart, int childEnd, int childSite) {
        int free = children.isEmpty() ? start : children.get(children.size() - 1).end;
        boolean overlaps = childStart < free;
        if (overlaps && !(child instanceof VariableTree)) return null;
        if (childEnd <= Math.max(childStart, free) || childEnd > end) return null;
        Node node = new Node(child, file, childSite);
        node.parent = this;
        node.start = Math.max(childStart, free);
        node.end = childEnd;
        node.sharesItsType = overlaps;
        if (!isClass()) node.member = member;
        boolean isLocalClass = isClass() && !locals.isEmpty();
        node.isInLambda = isInLambda || isLambda() || isLocalClass;
        // In `case 1 -> 2;` only the result has a semicolon after it.
        node.isInLabel = isInLabel || tree instanceof CaseTree && !(child instanceof StatementTree)
                && file.text.charAt(skipSpaces(childEnd)) != ';';
        children.add(node);
        return node;
    }

    private int skipSpaces(int position) {
        while (position < end - 1 && Character.isWhitespace(file.text.charAt(position))) position++;
        return position;
    }

    /** Where its line is taken from: a method may have annotations above it. */
    int focus() {
        if (!(tree instanceof MethodTree)) return skipSpaces(start);
        int name = source().indexOf(((MethodTree) tree).getName() + "(");
        return name < 0 ? skipSpaces(start) : start + name;
    }

    Node closest(Predicate<Node> test) {
        return test.test(this) ? this : parent == null ? null : parent.closest(test);
    }

    boolean isOutsideLambda(Element variable) {
        return closest(node -> !node.isInLambda).locals.contains(variable);
    }

    /** The node that many places later among its parent's statements, or null. */
    Node sibling(int offset) {
        int index = parent.children.indexOf(this) + offset;
        if (!parent.holdsStatements() || index < 0 || index >= parent.children.size()) return null;
        return parent.child(index).tree instanceof StatementTree ? parent.child(index) : null;
    }

    boolean holdsStatements() {
        return isBlock() || tree instanceof CaseTree;
    }

    /** As the first value of a static field does, and the constructor of an enum. */
    boolean runsOnLoading() {
        if (member.parent == null || member.element == null) return true;
        boolean isStatic = member.element.getModifiers().contains(Modifier.STATIC);
        return member.element.getKind() != ElementKind.METHOD
                && (isStatic || member.parent.kind().equals("ENUM"));
    }

    Node child(int index) {
        return children.get(index);
    }

    Node lastChild() {
        return child(children.size() - 1);
    }

    /** The compiler's name for its kind of tree, such as {@code WHILE_LOOP}. */
    String kind() {
        return tree.getKind().name();
    }

    /** Null unless it is a literal. */
    Object literal() {
        return isLiteral() ? ((LiteralTree) tree).getValue() : null;
    }

    boolean isBinary() { return tree instanceof BinaryTree; }
    boolean isBlock() { return tree instanceof BlockTree; }
    boolean isCall() { return tree instanceof MethodInvocationTree; }
    boolean isClass() { return tree instanceof ClassTree; }
    boolean isDeclaration() { return tree instanceof VariableTree; }
    boolean isIf() { return tree instanceof IfTree; }
    boolean isIndexing() { return tree instanceof ArrayAccessTree; }
    boolean isLambda() { return tree instanceof LambdaExpressionTree; }
    boolean isLiteral() { return tree instanceof LiteralTree; }
    boolean isSimpleStatement() { return tree instanceof ExpressionStatementTree; }

    boolean isLoop() {
        return kind().endsWith("_LOOP");
    }

    boolean isLoopBody() {
        if (parent == null || !parent.isLoop()) return false;
        if (parent.tree instanceof DoWhileLoopTree) return this == parent.child(0);
        return this == parent.lastChild();
    }

    /** A statement that others can stand beside. */
    boolean isStatement() {
        return isStatement == null ? isStatement = decideIsStatement() : isStatement;
    }

    private boolean decideIsStatement() {
        if (!(tree instanceof StatementTree) || isBlock() || isClass()) return false;
        if (isDeclaration() && !parent.holdsStatements()) return false;
        boolean mustGiveValue = closest(node -> node.tree instanceof ExpressionTree) != null;
        return !mustGiveValue && !source().matches("(?s)(super|this)\\s*\\(.*")
                && (parent.holdsStatements() || parent.isIf() || isLoopBody());
    }

    boolean isAssignment() {
        return kind().endsWith("ASSIGNMENT") || kind().endsWith("CREMENT");
    }

    /** An expression whose value is used, and whose type can be written down. */
    boolean isValue() {
        return isValue == null ? isValue = decideIsValue() : isValue;
    }

    private boolean decideIsValue() {
        if (!(tree instanceof ExpressionTree) || isInLabel || type == null) return false;
        if (element != null && !(element instanceof VariableElement) && !isCall()) return false;
        if (parent.isSimpleStatement()) return isAssignment();
        if (parent.isAssignment() && parent.child(0) == this || parent.isLambda()) return false;
        if (tree instanceof ParenthesizedTree || kind().endsWith("_TYPE")) return false;
        if (parent.tree instanceof TryTree) return false;
        if (source().matches("(?s)\\{.*|this|super")) return false;
        // In `char c = 65;` the number must stay a constant.
        if (hasType("int") && parent.hasType("byte", "short", "char") && children.isEmpty()
                && !(parent.isIndexing() || parent.isCall())) return false;
        if (source().equals("true") && outside().isLoop()) return false;
        if (type.getKind().isPrimitive() || type.getKind() == TypeKind.ARRAY) return true;
        return type.getKind() == TypeKind.DECLARED && !isLambda()
                && !(tree instanceof MemberReferenceTree)
                && !typeName().matches(".*(capture#|<anon|&).*");
    }

    /** Its parent, past any brackets. */
    Node outside() {
        return parent.closest(node -> !(node.tree instanceof ParenthesizedTree));
    }

    boolean isTest() {
        Node user = outside();
        return hasType("boolean") && (user.isIf() || user.isLoop());
    }

    boolean hasType(String... names) {
        return Arrays.asList(names).contains(typeName());
    }

    String typeName() {
        if (type == null) return "";
        // The type of a constant prints its value too, in some versions.
        TypeKind kind = type.getKind();
        return kind.isPrimitive() ? kind.name().toLowerCase(Locale.ROOT) : type.toString();
    }

    private boolean isTable() {
        return element instanceof VariableElement && typeName().matches(TABLE);
    }

    List<Object> describe() {
        String role = "value";
        String text = source();
        if (!isValue()) {
            role = isLoop() ? "loop" : "statement";
            text = "";
        } else if (isAssignment() && !isTest()) {
            role = "set";
            // The value of `x++` is the old one.
            text = kind().startsWith("POSTFIX") ? "" : children.get(0).source();
        } else if (parent.isDeclaration()) {
            role = "set";
            text = ((VariableTree) parent.tree).getName().toString();
        } else if (isTest()) {
            role = "test";
        } else if (hasType("boolean") || outside().hasType("boolean")) {
            role = "operand";
        }
        if (isLiteral() && !role.equals("set")) text = "";
        return Arrays.asList(Arrays.asList(file.number, line), role, text);
    }

    String source() {
        return file.text.substring(start, end);
    }

    /** The source, changed only so that it can neither hang nor end our process. */
    String text() {
        return text == null ? text = rewritten(-1) : text;
    }

    String text(int child) {
        return child(child).text();
    }

    /** With probes, and the edits up to that rank. */
    String rewritten(int rank) {
        if (element instanceof ExecutableElement && tree instanceof ExpressionTree && !isCall()) {
            String method = element.getEnclosingElement() + "." + element.getSimpleName();
            boolean isReference = tree instanceof MemberReferenceTree;
            if (method.equals("java.lang.System.exit") && !isReference) return PROBE + "exit";
            if (method.matches("java.*(Thread|TimeUnit).sleep")) return PROBE + "sleep";
        }
        String text = joined(child -> child.rewritten(rank));
        if (rank >= 0 && !member.isLeftAlone) text = withProbes(text, rank);
        if (isLoopBody()) text = parent.counted(text);
        if (member != this || parent == null) return text;
        return MEMBER + site + "*/" + text + MEMBER + parent.member.site + "*/";
    }

    /** Every loop's body must be counted, or else a run could never be stopped. */
    String counted(String body) {
        return "{" + at() + body + "}";
    }

    private String at() {
        return PROBE + "at(" + site + ");";
    }

    /** Its source, with that text for each child. */
    String joined(Function<Node, String> textOf) {
        StringBuilder text = new StringBuilder();
        int done = start;
        for (Node child : children) {
            text.append(file.text, done, child.start).append(textOf.apply(child));
            done = child.end;
        }
        return text.append(file.text, done, end).toString();
    }

    private String withProbes(String text, int rank) {
        if (isValue()) return valueWithProbes(text, rank);
        if (isDeclaration()) text = withFirstValue(text);
        if (isBlock() && parent.tree instanceof MethodTree && parent.element != null) {
            TypeKind result = ((ExecutableElement) parent.element).getReturnType().getKind();
            // The compiler can no longer tell that every way ends in a `return`.
            return result == TypeKind.VOID ? text : "{if (true) " + text + " throw new Error();}";
        }
        if (isClass()) {
            // For a class, an edit names a method that takes the place of `toString`.
            String method = switched(instead, rank, "if (ON) return TEXT;", ";" + MEMBER + site
                    + "*/public String toString() {if (ON) {TEXT} return super.toString();}");
            return text.substring(0, text.length() - 1) + method + "}";
        }
        if (!isStatement()) return text;
        String first = sharesItsType ? "" : at() + switched(before, rank, IF, IF_THEN_LOOK);
        String last = switched(after, rank, IF, IF_THEN_LOOK);
        if (isDeclaration()) return first + text + (text.endsWith(";") ? last : "");
        boolean mayStore = isSimpleStatement() && !source().startsWith("System.out");
        return "{" + first + switched(instead, rank, IF, IF + " else ")
                + "if (true) {" + text + "}" + last + (mayStore ? PROBE + "stored();}" : "}");
    }

    private String valueWithProbes(String text, int rank) {
        boolean isUsed = !parent.isSimpleStatement();
        String cast = isUsed ? "(" + typeName() + ")" : "(Object)";
        String all = "ON ? (TEXT" + cast + "(Object) null) : ";
        String others = switched(instead, rank, "ON ? " + cast + "(TEXT) : ", all);
        boolean isShown = type.getKind() != TypeKind.ARRAY && !source().startsWith("System.out");
        if (others.isEmpty() && !isShown && !isTable()) return text;
        String probe = PROBE + (isTable() ? "table(" : "see(");
        String call = probe + site + ", " + others + "(" + text + "))";
        return isUsed ? "(" + cast + call + ")" : call;
    }

    /** A statement that an edit may skip no longer counts as giving a variable its first value. */
    private String withFirstValue(String text) {
        if (((VariableTree) tree).getInitializer() != null) return text;
        if (parent.kind().matches("CLASS|ENUM")) return text.replace("final ", "");
        if (!parent.holdsStatements()) return text;
        String value = hasType("boolean") ? "false" : type.getKind().isPrimitive() ? "0" : "null";
        return text.replace("final ", "").replaceFirst("([,;]?)$", " = " + value + "$1");
    }

    /**
     * Each edit's text behind its switch, in the form {@code each}; and all of them behind one
     * more, in the form {@code all}, so that a run need not test hundreds.
     */
    private String switched(Map<Edit, String> texts, int rank, String each, String all) {
        StringBuilder edits = new StringBuilder();
        int group = GROUPS * site + (texts == instead ? 0 : texts == before ? 1 : 2);
        texts.forEach((edit, text) -> {
            if (edit.rank > rank || edit.isLeftOut) return;
            edit.switches.addAll(Arrays.asList(2 * edit.number, 2 * group + 1));
            edits.append(EDIT + edit.number + "*/" + fill(each, 2 * edit.number, text) + END);
        });
        return edits.length() == 0 ? "" : fill(all, 2 * group + 1, edits.toString());
    }

    private static String fill(String form, int number, String text) {
        return form.replace("ON", PROBE + "on[" + number + "]").replace("TEXT", text);
    }
}
