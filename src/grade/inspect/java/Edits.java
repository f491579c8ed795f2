package inspection;

import static java.util.Locale.ROOT;

import com.sun.source.tree.*;
import java.util.*;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.ElementFilter;

/** Lists the small edits that can be made to a program. They know Java, and nothing of mazes. */
final class Edits {
    private static final String[] OPERATORS = {"< <= > >= == !=", "&& ||", "+ -", "* / %"};
    /** The library's classes whose methods may replace each other. None touches a file. */
    private static final String HARMLESS =
            "java.util.\\w+|java.lang.(String|StringBuilder|Math)|java.io.PrintStream";
    private static final String HAS_PARTS =
            "METHOD_INVOCATION|NEW_.*|MINUS|CONDITIONAL_.*|VARIABLE";
    /** How many lines away a statement may be moved or repeated. */
    private static final int NEAR = 24;

    /** The edits that mend one kind of slip all through a method. */
    private final Map<String, Edit> throughout = new HashMap<>();
    private final Copy copy;
    private final Set<String> words;
    private final List<String> marks;

    /** {@code words} are the lab's texts, and {@code marks} those that a program puts in a maze. */
    Edits(Copy copy, List<String> words, List<String> marks) {
        this.copy = copy;
        this.words = new LinkedHashSet<>(words);
        this.marks = marks;
        for (Node node : copy.nodes) {
            String text = literalText(node);
            if (text != null && text.length() <= 5) this.words.add(text);
        }
    }

    void addAll() {
        for (Node node : copy.nodes) {
            if (node.member.isLeftAlone) continue;
            if (node.isValue()) editValue(node);
            if (node.isValue() && node.isBinary()) editOperator(node);
            if (node.isValue() && node.isAssignment()) editAssignment(node);
            if (node.isCall() && node.element != null) editCall(node);
            if (node.tree instanceof MethodTree && node.element != null) editMethod(node);
            if (node.isStatement()) editStatement(node);
            if (node.isInLabel && literalText(node) != null) editLabel(node);
            swapParts(node);
        }
    }

    private void editValue(Node node) {
        String type = node.typeName();
        Object literal = node.literal();
        String text = literalText(node);
        if (node.isAssignment() && node.parent.isSimpleStatement()) return;
        if (type.equals("boolean")) {
            change(literal == null ? 1 : 0, node, value -> !(Boolean) value);
            if (node.isTest()) change(2, node, value -> true);
            if (node.tree instanceof UnaryTree) replace(0, node, node.text(0));
            else editTest(node);
        } else if (literal instanceof Integer) {
            int old = (Integer) literal;
            List<Integer> others = Arrays.asList(old - 1, old + 1, -old, -1, 0, 1, 2, 3, 4);
            for (int other : new TreeSet<>(others)) {
                boolean isLikely = Math.abs(other - old) == 1 || other == -old;
                if (other != old) change(isLikely ? 0 : 1, node, value -> other);
            }
        } else if (type.equals("int")) {
            change(1, node, value -> (Integer) value + 1);
            change(1, node, value -> (Integer) value - 1);
            if (node.isBinary()) change(1, node, value -> Math.floorMod((Integer) value, 4));
        } else if (text != null) {
            Set<String> others = new LinkedHashSet<>(words);
            Collections.addAll(others, text.toLowerCase(ROOT), text.toUpperCase(ROOT), text + "\n");
            for (String other : others) {
                if (other.equals(text) || type.equals("char") && other.length() != 1) continue;
                // A message in place of a greeting would pass, and be no clue.
                boolean beginsAlike = other.regionMatches(true, 0, text.trim(), 0, 2);
                if (other.length() > 5 && !beginsAlike) continue;
                Object value = type.equals("char") ? (Object) other.charAt(0) : other.intern();
                change(other.length() > 1 == text.length() > 1 ? 0 : 1, node, old -> value);
            }
        } else if (type.equals("java.lang.String") && node.isCall()) {
            change(1, node, value -> value == null ? null : ((String) value).trim());
        }

        boolean isVariable = node.element instanceof VariableElement;
        if (isVariable || literal != null || node.isCall() && node.children.size() == 1) {
            int rank = isVariable ? 0 : 2;
            for (String other : variables(node, node.type, false)) replace(rank, node, other);
        }
        if (isVariable) {
            for (String other : siblingFields(node, false)) replace(0, node, other);
        }
        if (node.source().endsWith(".length")) {
            Node array = node.child(0);
            if (array.typeName().endsWith("[][]")) replace(0, node, array.text() + "[0].length");
            if (array.isIndexing()) replace(0, node, array.text(0) + ".length");
        }
        boolean isPrinted = node.parent.hasType("java.lang.String", "void");
        if (node.type.getKind() == TypeKind.ARRAY && isPrinted && !node.parent.isIndexing()) {
            editPrintedArray(node);
        }
    }

    /** An array that is joined to a text, where one of its items was meant. */
    private void editPrintedArray(Node array) {
        Node user = array.parent;
        boolean joins = user.isBinary() || user.tree instanceof CompoundAssignmentTree;
        if (!user.isValue() || !joins) return;
        for (String index : variables(array, copy.types.getPrimitiveType(TypeKind.INT), false)) {
            replace(1, user, with(user, array, array.text() + "[" + index + "]"));
        }
    }

    /** A test that lacks a case, or a check that an index is in range. */
    private void editTest(Node test) {
        Node last = test.children.isEmpty() ? test : test.lastChild();
        boolean isConstant = last.isLiteral() || last.element != null && !canAssign(last.element);
        if (last != test && isConstant && last.hasType("char", "java.lang.String")) {
            String join = test.tree.getKind() == Tree.Kind.NOT_EQUAL_TO ? " && " : " || ";
            for (String word : words) {
                if (word.length() != 1) continue;
                replace(1, test, test.text() + join + with(test, last, quoted(word, last)));
            }
        }
        for (Node cell : descendants(test)) {
            if (!cell.isIndexing() || cell.parent.isIndexing()) continue;
            if (cell.parent.closest(it -> it.isValue() && it.hasType("boolean")) != test) continue;
            String inRange = "true";
            for (Node part = cell; part.isIndexing(); part = part.child(0)) {
                String form = "(%s) >= 0 && (%1$s) < %s.length && %s";
                inRange = String.format(form, part.text(1), part.text(0), inRange);
            }
            replace(2, test, inRange + " && (" + test.text() + ")");
            replace(2, test, "!(" + inRange + ") || " + test.text());
        }
    }

    private void editOperator(Node node) {
        if (node.children.size() != 2) return;
        Node left = node.child(0);
        Node right = node.child(1);
        String operator = node.file.text.substring(left.end, right.start).trim();
        String[] whole = {"int", "long", "char"};
        boolean isArithmetic = left.hasType(whole) && right.hasType(whole);
        for (String group : OPERATORS) {
            List<String> others = Arrays.asList(group.split(" "));
            if (!others.contains(operator)) continue;
            for (String other : others) {
                if (!other.equals(operator) && (isArithmetic || other.matches("[=!]=|&&|\\|\\|"))) {
                    // In a test of several lines, the operator may be on either operand's line.
                    String text = "(" + left.text() + ") " + other + " (" + right.text() + ")";
                    replace(0, node, text).at(left.lastLine, right.line);
                }
            }
        }
        for (Node part : node.children) {
            if (part.typeName().equals(node.typeName())) replace(1, node, part.text());
        }
        // `a + 1 % 4` becomes `(a + 1) % 4`, and `a && b || c` becomes `a && (b || c)`.
        String type = left.typeName();
        if (right.isBinary() && right.hasType(type) && right.child(0).hasType(type)) {
            replace(1, node, "(" + node.file.text.substring(node.start, right.child(0).end) + ")"
                    + node.file.text.substring(right.child(0).end, node.end));
        }
        if (operator.equals("||") && left.tree.getKind() == Tree.Kind.CONDITIONAL_AND) {
            replace(1, node, left.text(0) + " && (" + left.text(1) + " || " + right.text() + ")");
        }
        boolean areObjects = !left.type.getKind().isPrimitive()
                && right.type.getKind() == TypeKind.DECLARED
                && ((DeclaredType) right.type).asElement().getKind() != ElementKind.ENUM;
        if (operator.matches("[=!]=") && areObjects) {
            String test = "java.util.Objects.equals(" + left.text() + ", " + right.text() + ")";
            node.instead.put(throughout("equals", node), operator.equals("!=") ? "!" + test : test);
        }
    }

    private void editAssignment(Node node) {
        Node target = node.child(0);
        List<String> others = variables(node, target.type, true);
        if (!(target.element instanceof VariableElement)) others.clear();
        others.addAll(siblingFields(target, true));
        for (String other : others) replace(0, node, with(node, target, other));
        String name = target.text();
        if (target.hasType("int")) {
            int rank = node.children.size() == 1 ? 0 : 1;
            for (String step : new String[] {"++", "--"}) replace(rank, node, step + name);
            if (node.children.size() == 1 && !node.parent.isSimpleStatement()) {
                for (String step : new String[] {" + 1", " - 1"}) replace(0, node, name + step);
            }
        }
        if (node.children.size() == 1) return;
        Node value = node.child(1);
        boolean isAlike = value.typeName().equals(target.typeName());
        boolean canAdd = target.hasType("int", "java.lang.String");
        if (canAdd) replace(1, node, name + " += " + value.text());
        if (isAlike && target.hasType("int")) replace(1, node, name + " -= " + value.text());
        if (isAlike) replace(1, node, name + " = " + value.text());
        if (isAlike && canAssign(value.element)) replace(0, node, value.text() + " = " + name);
        if (node.hasType("boolean")) replace(0, node, name + " == (" + value.text() + ")");
    }

    /** Another method that takes the same arguments; or a use for a result that is thrown away. */
    private void editCall(Node call) {
        ExecutableElement method = (ExecutableElement) call.element;
        boolean isAlone = call.parent.isStatement() && call.parent.isSimpleStatement();
        if (!isAlone && !call.isValue() || call.children.isEmpty()) return;
        Node name = call.child(0);
        Node receiver = name.children.isEmpty() ? null : name.child(0);
        Element owner = method.getEnclosingElement();
        if (receiver != null) owner = copy.types.asElement(receiver.type);
        if (!(owner instanceof TypeElement)) return;
        boolean isOwn = isOwn(owner);
        List<? extends Element> members = copy.elements.getAllMembers((TypeElement) owner);
        for (ExecutableElement other : ElementFilter.methodsIn(members)) {
            boolean fits = isSame(other.getReturnType(), method.getReturnType())
                    || isAlone && (isOwn || call.children.size() > 1);
            boolean isSafe = isOwn || owner.toString().matches(HARMLESS);
            if (fits && isSafe && canCall(other, call) && areAlike(method, other)) {
                String prefix = receiver == null ? "" : receiver.text() + ".";
                String text = with(call, name, prefix + other.getSimpleName());
                replace(isOwn ? 0 : 1, isAlone ? call.parent : call, isAlone ? text + ";" : text);
            }
        }
        if (!isAlone && receiver != null) {
            String alone = receiver.text();
            if (receiver.isValue() && isSame(receiver.type, call.type)) replace(1, call, alone);
            if (method.getSimpleName().contentEquals("equals") && call.children.size() == 2
                    && !isSame(receiver.type, call.child(1).type)) {
                String text = "(\"\" + " + alone + ").equals(\"\" + " + call.text(1) + ")";
                call.instead.put(throughout("as text", call), text);
            }
        }
        if (!isAlone || call.type.getKind() == TypeKind.VOID) return;
        String text = call.text();
        for (String variable : variables(call, call.type, true)) {
            replace(1, call.parent, variable + " = " + text + ";");
        }
        if (!isSame(returnType(call), call.type)) return;
        replace(1, call.parent, "return " + text + ";");
        if (call.hasType("boolean")) replace(1, call.parent, "if (" + text + ") return true;");
    }

    /** A label must stay a constant, so the value that is switched on changes to fit it. */
    private void editLabel(Node label) {
        Node choice = label.closest(node -> node.tree instanceof CaseTree).parent.child(0);
        Object wanted = label.literal();
        for (String word : words) {
            Edit edit = edit(1, choice.children.isEmpty() ? choice : choice.child(0));
            edit.at(label.line).value = it -> word.equals(String.valueOf(it)) ? wanted : it;
        }
    }

    /** A method that may have been meant as {@code toString}. */
    private void editMethod(Node node) {
        ExecutableElement method = (ExecutableElement) node.element;
        Element owner = method.getEnclosingElement();
        boolean hasOwn = ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                .anyMatch(other -> other.toString().equals("toString()"));
        boolean givesText = method.getReturnType().toString().equals("java.lang.String");
        if (!hasOwn && owner.getKind().isClass() && method.getParameters().isEmpty() && givesText) {
            Edit edit = edit(1, node.parent).at(node.line);
            node.parent.instead.put(edit, method.getSimpleName() + "()");
        }
    }

    /** Two arguments, indices, sizes or items of a list that stand in the wrong order. */
    private void swapParts(Node node) {
        List<Node> parts = new ArrayList<>(node.children);
        if (node.isIndexing() && parts.get(0).isIndexing()) {
            parts.set(0, parts.get(0).child(1));
        } else if (!node.kind().matches(HAS_PARTS)) {
            return;
        }
        for (int i = 0; i < parts.size(); i++) {
            for (Node second : parts.subList(i + 1, Math.min(i + 4, parts.size()))) {
                swap(edit(0, parts.get(i), second), parts.get(i), second);
            }
        }
    }

    private void swap(Edit edit, Node first, Node second) {
        int size = first.children.size();
        if (first.isValue() && second.isValue() && isSame(first.type, second.type)) {
            first.instead.put(edit, second.text());
            second.instead.put(edit, first.text());
        } else if (first.source().startsWith("{") && size == second.children.size()) {
            for (int i = 0; i < size; i++) swap(edit, first.child(i), second.child(i));
        } else {
            edit.lines.clear();
        }
    }

    private void editStatement(Node node) {
        Node next = node.sibling(1);
        boolean isElseIf = node.isIf() && node.parent.isIf();
        if (!isElseIf && !node.sharesItsType) addStatements(node, node.before, node.sibling(-1));
        boolean leaves = node.source().matches("(?s)(return|break|continue)\\b.*");
        if (next == null && !isElseIf && !leaves) addStatements(node, node.after, null);
        if (node.isDeclaration()) {
            editDeclaration(node, next);
            return;
        }
        replace(1, node, "");
        if (node.isIf()) editIf(node);
        boolean isWhile = node.tree instanceof WhileLoopTree;
        if (isWhile && !node.source().matches("(?s).*\\b(break|continue)\\b.*")) {
            replace(2, node, node.text().replaceFirst("while", "if"));
        }
        if (next == null || next.isDeclaration() || !(next.isStatement() || next.isBlock())) return;
        // The next statement joins the body, as after `if (found);` or where braces were left out.
        Node body = node.children.isEmpty() ? node : node.lastChild();
        if ((body.isLoopBody() || node.isIf()) && !body.isIf()) {
            boolean hasBraces = body.isBlock();
            Edit edit = hasBraces ? edit(2, next) : edit(0, node, next);
            String joined = "{if (true) {" + body.text() + "}" + next.text() + "}";
            node.instead.put(edit, with(node, body, joined));
            List<Node> moved = next.isStatement() ? Arrays.asList(next) : next.children;
            moved.forEach(part -> part.instead.put(edit, ""));
        }
        if (node.isIf() && next.isIf()) {
            Edit edit = edit(1, node, next);
            node.instead.put(edit, next.text());
            next.instead.put(edit, node.text());
        }
    }

    private void editIf(Node node) {
        if (node.children.size() == 2) {
            replace(1, node, "while " + node.text(0) + " " + node.counted(node.text(1)));
        }
        if (node.children.size() == 3) {
            Node other = node.child(2);
            String first = "if " + node.text(0) + " {" + node.text(1) + "} ";
            node.instead.put(edit(1, other), first + other.text());
            if (other.isIf()) {
                String rest = other.children.size() == 3 ? "else " + other.text(2) : "";
                String second = "if " + other.text(0) + " {" + other.text(1) + "} else ";
                node.instead.put(edit(1, node, other), second + first + rest);
            }
        }
        // Each `if` that follows becomes an `else if`.
        String chain = node.text();
        List<Node> joined = new ArrayList<>();
        Node last = node;
        while (lacksElse(last) && last.sibling(1) != null && last.sibling(1).isIf()) {
            last = last.sibling(1);
            joined.add(last);
            chain += " else " + last.text();
            Edit edit = edit(0, joined.toArray(new Node[0]));
            node.instead.put(edit, chain);
            joined.forEach(part -> part.instead.put(edit, ""));
        }
    }

    private static boolean lacksElse(Node node) {
        return node.isIf() && (node.children.size() == 2 || lacksElse(node.child(2)));
    }

    private void editDeclaration(Node node, Node next) {
        String name = node.element.getSimpleName().toString();
        for (VariableElement field : fields(node)) {
            // The local variable hides a field.
            boolean isHidden = field.getSimpleName().contentEquals(name);
            if (isHidden && isSame(field.asType(), node.type) && canAssign(field)) {
                node.after.put(throughout("field", node), qualified(field) + " = " + name + ";");
            }
        }
        if (next == null || !next.isDeclaration()) return;
        if (asStatement(node) == null || asStatement(next) == null) return;
        if (isSame(node.type, next.type)) {
            String other = next.element.getSimpleName().toString();
            String swap = "%s $old = %s; %2$s = %s; %3$s = $old;";
            next.after.put(edit(1, node, next), String.format(swap, node.typeName(), name, other));
        }
        // Both are read once, before a loop that needs them afresh.
        for (Node loop = next.sibling(1); loop != null; loop = loop.sibling(1)) {
            Node body = loop.isLoop() ? loop.lastChild() : null;
            if (body != null && body.isBlock() && !body.children.isEmpty()) {
                String both = asStatement(node) + asStatement(next);
                body.child(0).before.put(edit(1, node, next), both);
            }
        }
    }

    /** A statement that is missing at this point, or that stands somewhere else. */
    private void addStatements(Node node, Map<Edit, String> point, Node previous) {
        Set<String> added = new LinkedHashSet<>();
        boolean isAfter = point == node.after;
        boolean isInLoop = node.parent.closest(Node::isLoop) != null;
        boolean isInSwitch = node.parent.closest(it -> it.tree instanceof SwitchTree) != null;
        if (isInLoop || isInSwitch) added.add("break;");
        if (isAfter && isInLoop) added.add("continue;");
        if (isAfter && returnType(node).getKind() == TypeKind.VOID) added.add("return;");
        if (isAfter && returnType(node).getKind() == TypeKind.BOOLEAN) added.add("return true;");
        if (node.member.source().contains("System.out")) added.add("System.out.println();");
        for (VariableElement variable : node.locals) {
            String type = variable.asType().toString();
            if (type.equals("java.util.Scanner")) added.add(variable + ".nextLine();");
            if (!canAssign(variable)) continue;
            if (type.equals("boolean")) added.add(variable + " = !" + variable + ";");
            if (type.equals("int") && isAfter) added.add(variable + "++;");
        }
        for (Node other : descendants(node.member)) {
            if (Math.abs(other.line - node.line) > NEAR || other.isInLambda) continue;
            if (!other.isStatement() && !other.isIndexing()) continue;
            if (!descendants(other).stream().allMatch(part -> isInScope(part, node))) continue;
            String again = other.isStatement() ? asStatement(other) : null;
            if (again != null && other != node && other != previous) {
                if (!other.source().startsWith("System.out")) {
                    // As it is, and with the lab's mark in place of its first short text.
                    String mark = Matcher.quoteReplacement(marks.get(0));
                    added.add(again);
                    added.add(again.replaceFirst("(['\"])[^\\\\]\\1", "$1" + mark + "$1"));
                }
                if (other.isDeclaration()) continue;
                Edit move = edit(2, other);
                other.instead.put(move, "");
                point.put(move, other.text());
            } else if (other.isIndexing() && other.source().matches("[^-+]*]\\[[^-+]*")) {
                if (other.hasType("boolean")) added.add(other.text() + " = true;");
                if (!other.hasType("char", "java.lang.String")) continue;
                for (String it : marks) added.add(other.text() + " = " + quoted(it, other) + ";");
            }
        }
        for (String statement : added) {
            Edit edit = edit(statement.equals("break;") ? 1 : 2, node);
            edit.at(isAfter ? node.lastLine : node.line);
            edit.isBeside = true;
            if (previous != null) edit.lines.add(previous.lastLine);
            point.put(edit, statement);
        }
    }

    /** The text that repeats a simple statement or a declaration, or null. */
    private String asStatement(Node node) {
        if (node.isSimpleStatement()) return node.text();
        if (!node.isDeclaration() || node.children.isEmpty()) return null;
        boolean canRepeat = canAssign(node.element) && !node.text(0).startsWith("{");
        return canRepeat ? node.element + " = " + node.text(0) + ";" : null;
    }

    private static boolean isInScope(Node part, Node place) {
        Element used = part.element;
        if (used instanceof ExecutableElement) return throwsNothing((ExecutableElement) used);
        boolean isLocal = used instanceof VariableElement && !used.getKind().isField();
        return !isLocal || place.locals.contains(used);
    }

    /** The names of the variables of that type that can be used at the node. */
    private List<String> variables(Node node, TypeMirror type, boolean toAssign) {
        List<VariableElement> all = new ArrayList<>(node.locals);
        if (node.member.tree instanceof MethodTree) all.addAll(fields(node));
        List<String> names = new ArrayList<>();
        for (VariableElement variable : all) {
            boolean isField = variable.getKind().isField();
            if (variable.equals(node.element) || !isSame(variable.asType(), type)) continue;
            if (toAssign && !canAssign(variable)) continue;
            boolean isOutside = !isField && node.isInLambda && node.isOutsideLambda(variable);
            if (isOutside && !copy.captured.contains(variable)) continue;
            names.add(isField ? qualified(variable) : variable.toString());
        }
        return names;
    }

    private List<VariableElement> fields(Node node) {
        if (node.member.element == null) return Collections.emptyList();
        List<VariableElement> fields = fieldsBeside(node.member.element);
        fields.removeIf(field -> isStatic(node.member.element) && !isStatic(field));
        return fields;
    }

    private static List<VariableElement> fieldsBeside(Element member) {
        return ElementFilter.fieldsIn(member.getEnclosingElement().getEnclosedElements());
    }

    /** For {@code mouse.row} or {@code Heading.NORTH}, what else could stand after the dot. */
    private List<String> siblingFields(Node node, boolean toAssign) {
        List<String> names = new ArrayList<>();
        if (!(node.tree instanceof MemberSelectTree)) return names;
        if (node.source().startsWith("this.") && node.child(0).children.isEmpty()) return names;
        if (node.element == null || !isOwn(node.element.getEnclosingElement())) return names;
        for (VariableElement field : fieldsBeside(node.element)) {
            if (isSame(field.asType(), node.type) && isStatic(field) == isStatic(node.element)
                    && isVisible(field, node) && (!toAssign || canAssign(field))) {
                names.add(node.text(0) + "." + field);
            }
        }
        return names;
    }

    private static String qualified(VariableElement field) {
        if (!isStatic(field)) return "this." + field;
        return field.getEnclosingElement().getSimpleName() + "." + field;
    }

    private boolean canAssign(Element variable) {
        return variable instanceof VariableElement && !copy.captured.contains(variable)
                && !variable.getModifiers().contains(Modifier.FINAL);
    }

    private boolean canCall(ExecutableElement method, Node place) {
        String owner = method.getEnclosingElement().toString();
        if (owner.matches("java.lang.(Object|Enum)")) return false;
        return isVisible(method, place) && throwsNothing(method) && method != place.member.element;
    }

    private static boolean throwsNothing(ExecutableElement method) {
        return method.getThrownTypes().isEmpty();
    }

    private boolean isVisible(Element member, Node place) {
        Element owner = member.getEnclosingElement();
        if (member.getModifiers().contains(Modifier.PRIVATE)) {
            return place.closest(node -> node.isClass() && owner.equals(node.element)) != null;
        }
        return member.getModifiers().contains(Modifier.PUBLIC) || isOwn(owner);
    }

    private boolean isOwn(Element type) {
        return copy.nodes.stream().anyMatch(node -> node.isClass() && type.equals(node.element));
    }

    private static boolean isStatic(Element element) {
        return element.getModifiers().contains(Modifier.STATIC);
    }

    /** They have different names, and can be called in the same way. */
    private boolean areAlike(ExecutableElement first, ExecutableElement second) {
        List<? extends VariableElement> mine = first.getParameters();
        List<? extends VariableElement> theirs = second.getParameters();
        boolean isAlike = mine.size() == theirs.size() && isStatic(first) == isStatic(second);
        for (int i = 0; isAlike && i < mine.size(); i++) {
            isAlike = isSame(mine.get(i).asType(), theirs.get(i).asType());
        }
        return isAlike && !first.getSimpleName().equals(second.getSimpleName());
    }

    private boolean isSame(TypeMirror first, TypeMirror second) {
        return first.getKind() == TypeKind.TYPEVAR && second.getKind() == TypeKind.TYPEVAR
                || copy.types.isSameType(first, second);
    }

    private TypeMirror returnType(Node node) {
        if (!(node.member.element instanceof ExecutableElement)) return copy.types.getNullType();
        return ((ExecutableElement) node.member.element).getReturnType();
    }

    private static String literalText(Node node) {
        Object value = node.literal();
        return value instanceof String || value instanceof Character ? value.toString() : null;
    }

    /** As a literal of that node's type. */
    private String quoted(String word, Node node) {
        Object value = node.hasType("char") ? (Object) word.charAt(0) : word;
        return copy.elements.getConstantExpression(value);
    }

    private static List<Node> descendants(Node node) {
        List<Node> all = new ArrayList<>(Arrays.asList(node));
        for (int i = 0; i < all.size(); i++) all.addAll(all.get(i).children);
        return all;
    }

    /** The node's text, with other text in place of one child. */
    private static String with(Node node, Node part, String text) {
        return node.joined(child -> child == part ? text : child.text());
    }

    private Edit edit(int rank, Node... places) {
        Edit edit = new Edit(copy.edits.size(), rank, places[0]);
        for (Node place : places) edit.lines.add(place.line);
        copy.edits.add(edit);
        return edit;
    }

    private Edit throughout(String slip, Node node) {
        Edit edit = throughout.computeIfAbsent(slip + node.member.site, key -> edit(0, node));
        edit.lines.add(node.line);
        return edit;
    }

    private Edit replace(int rank, Node node, String text) {
        Edit edit = edit(rank, node);
        boolean isRepeated = node.instead.containsValue(text) && !text.isEmpty();
        if (isRepeated || text.equals(node.source())) edit.lines.clear();
        else node.instead.put(edit, text);
        return edit;
    }

    private void change(int rank, Node node, UnaryOperator<Object> value) {
        edit(rank, node).value = value;
    }
}
