package gridjudge;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.jar.JarFile;

/**
 * Warm CLASS, or Warm JAR: runs a program from the class path on many inputs in one JVM. Its classes
 * are loaded again for each input, so that its static fields start anew.
 */
public final class Warm extends ClassLoader {
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static ByteArrayOutputStream output;
    /** What had been printed when the program called System.exit, or null. */
    private static volatile byte[] outputAtExit;
    private static volatile char letter;

    private Warm() {
        super(getSystemClassLoader().getParent());
    }

    public static void main(String[] arguments) throws Exception {
        String name = arguments[0];
        if (name.endsWith(".jar")) {
            try (JarFile jar = new JarFile(name)) {
                name = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.out)));
        OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        Properties properties = System.getProperties();
        java.lang.reflect.Field hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
        hooks.setAccessible(true);
        int ownHooks = ((Map<?, ?>) hooks.get(null)).size();
        letter = 'P';
        for (byte[] printed = {}; ; ) {
            replies.write((letter + " " + printed.length + " " + Runtime.getRuntime().totalMemory() + "\n").getBytes(StandardCharsets.ISO_8859_1));
            replies.write(printed);
            replies.flush();
            byte[] input = new byte[Integer.parseInt(requests.readLine())];
            requests.readFully(input);
            System.setProperties((Properties) properties.clone());
            run(name, input);
            // Only a real exit runs a shutdown hook.
            if (((Map<?, ?>) hooks.get(null)).size() != ownHooks) letter = 'U';
            printed = letter != 'P' ? new byte[0] : outputAtExit != null ? outputAtExit : output.toByteArray();
        }
    }

    private static void run(String name, byte[] input) throws InterruptedException {
        output = new ByteArrayOutputStream();
        outputAtExit = null;
        letter = 'P';
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        // Buffered like the real one, so that output which is never flushed is lost here too.
        System.setOut(new PrintStream(new BufferedOutputStream(output, 128), true));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        System.setErr(new PrintStream(errors));
        ThreadGroup threads = new ThreadGroup("program") {
            @Override public void uncaughtException(Thread thread, Throwable thrown) {
                if (outputAtExit == null) letter = 'U';
            }
        };
        Thread main = new Thread(threads, () -> {
            try {
                java.lang.reflect.Method method = new Warm().loadClass(name).getMethod("main", String[].class);
                method.setAccessible(true);
                method.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException | LinkageError thrown) {
                boolean isLimit = thrown instanceof InvocationTargetException && thrown.getCause() instanceof VirtualMachineError;
                if (outputAtExit == null) letter = isLimit ? 'U' : 'C';
            }
        }, "main", 64 << 20);

        main.start();
        for (Thread[] alive = {main}; threads.enumerate(alive) > 0; alive[0].join()) {
            // A daemon would be cut off at some unknown point.
            if (alive[0].isDaemon()) {
                letter = 'U';
                break;
            }
        }
        if (output.size() + errors.size() >= 1 << 20) letter = 'U';
    }

    /** Stands in for System.exit. Nothing that the program does afterwards counts. */
    public static synchronized void exit(int status) {
        if (outputAtExit == null) {
            outputAtExit = output.toByteArray();
            if (status != 0) letter = 'C';
        }
        throw new Error("exit");
    }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Warm.class.getName())) return Warm.class;
        // Kotlin's library is too large to load each time, and only its reader keeps any input.
        if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return getSystemClassLoader().loadClass(name);
        try {
            synchronized (CLASSES) {
                if (!CLASSES.containsKey(name)) CLASSES.put(name, withOurExit(read(name)));
                return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
            }
        } catch (IOException missing) {
            throw new ClassNotFoundException(name);
        }
    }

    private static byte[] read(String name) throws IOException {
        try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) throw new FileNotFoundException(name);
            return file.readAllBytes();
        }
    }

    /** Adds this class to a class file's constant pool, and points System.exit at it. */
    private static byte[] withOurExit(byte[] file) throws IOException {
        final int utf8 = 1, classTag = 7, methodTag = 10;
        final int[] sizes = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int count = bytes.getChar(8), end = 10;
        int[] starts = new int[count];
        for (int index = 1; index < count; index++) {
            starts[index] = end + 1;
            int tag = file[end];
            end += 1 + (tag == utf8 ? 2 + bytes.getChar(end + 1) : sizes[tag]);
            // A long or a double takes two places.
            if (sizes[tag] == 8) index++;
        }
        // The text that a class or a name-and-type entry points to first.
        java.util.function.IntFunction<String> named = entry -> {
            int text = starts[bytes.getChar(starts[entry])];
            return new String(file, text + 2, bytes.getChar(text), StandardCharsets.ISO_8859_1);
        };
        for (int start : starts) {
            if (start > 0 && file[start - 1] == methodTag && named.apply(bytes.getChar(start)).equals("java/lang/System")
                    && named.apply(bytes.getChar(start + 2)).equals("exit")) {
                bytes.putChar(start, (char) (count + 1));
            }
        }
        bytes.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(file, 0, end);
        out.writeByte(utf8);
        out.writeUTF("gridjudge/Warm");
        out.writeByte(classTag);
        out.writeChar(count);
        out.write(file, end, file.length - end);
        return patched.toByteArray();
    }
}
