package inspection;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;

/** The copy's classes. Loading takes longer than a run, so they are used again if they can be. */
final class Loader extends ClassLoader {
    private final Map<String, ByteArrayOutputStream> classes;
    private final Map<Field, Object> firstValues = new HashMap<>();
    private String firstItems;

    Loader(Map<String, ByteArrayOutputStream> classes, ClassLoader libraries) {
        super(libraries);
        this.classes = classes;
    }

    /** The program's classes come first, since a jar may hold older ones. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!classes.containsKey(name)) return super.loadClass(name, resolve);
        if (findLoadedClass(name) != null) return findLoadedClass(name);
        byte[] code = classes.get(name).toByteArray();
        return defineClass(name, code, 0, code.length);
    }

    /** False if a static field holds an object, such as a list, that we could not put back. */
    boolean noteStaticFields() {
        try {
            for (String name : classes.keySet()) {
                for (Field field : Class.forName(name, true, this).getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                    field.setAccessible(true);
                    Class<?> type = field.getType();
                    while (type.isArray()) type = type.getComponentType();
                    boolean isPlain = type.isPrimitive() || type.isEnum() || type == String.class;
                    if (!isPlain && field.get(null) != null) return false;
                    firstValues.put(field, field.get(null));
                }
            }
            firstItems = Arrays.deepToString(firstValues.values().toArray());
            return true;
        } catch (ReflectiveOperationException | Error failure) {
            return false;
        }
    }

    /** False if a run has changed the items of one of their arrays. */
    boolean restoreStaticFields() throws IllegalAccessException {
        for (Field field : firstValues.keySet()) {
            if (!Modifier.isFinal(field.getModifiers())) field.set(null, firstValues.get(field));
        }
        return firstItems.equals(Arrays.deepToString(firstValues.values().toArray()));
    }
}
