// Plays one compiled Java bot, with an object for each match. app/folder/program.py has the protocol.
package rps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.*;

public class Runner {
    static final Pattern GESTURE = Pattern.compile("(?i)r|p|s|rock|paper|scissors");
    static final PrintStream answers = System.out;
    static final PrintStream log =
        new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)));
    static final Set<String> reported = new HashSet<>();
    static byte[] spareMemory = new byte[1_000_000]; // given back when there is no more, to be able to say so
    static Path build;
    static String mainFile;

    static class Match {
        final Method choose;
        Object player; // none for the static choose of an early starter file
        String mine = "", theirs = "";

        Match(Method choose) throws ReflectiveOperationException {
            this.choose = choose;
            if (Modifier.isStatic(choose.getModifiers())) return;
            Constructor<?> constructor = choose.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            player = constructor.newInstance();
        }

        char nextThrow() {
            try {
                String choice = String.valueOf(choose.invoke(player, mine, theirs)).trim();
                if (GESTURE.matcher(choice).matches()) return choice.charAt(0);
                String reason = "it returned \"" + choice + "\", which is not R, P or S";
                if (reported.add("")) say("forfeit", "", reason);
            } catch (Throwable caught) {
                report("forfeit", caught);
            }
            return '?';
        }
    }

    static void say(String word, String place, String text) {
        log.flush();
        text = text.substring(0, Math.min(text.length(), 500)).replaceAll("\\s+", " ");
        byte[] line = ("rps\t" + word + "\t" + place + "\t" + text + "\n").getBytes(UTF_8);
        answers.write(line, 0, line.length);
        answers.flush();
    }

    static String placeIn(StackTraceElement[] steps) {
        for (StackTraceElement step : steps) {
            String file = String.valueOf(step.getFileName());
            Path compiled = build.resolve(step.getClassName().replace('.', '/') + ".class");
            if (!Files.exists(compiled) || step.getClassName().startsWith(Runner.class.getName())) continue;
            return "line " + step.getLineNumber() + (file.equals(mainFile) ? "" : " of " + file);
        }
        return "";
    }

    static void report(String word, Throwable error) {
        while ((error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
            && error.getCause() != null) error = error.getCause();
        if (error instanceof OutOfMemoryError) {
            spareMemory = null;
            say("memory", placeIn(error.getStackTrace()), "");
            Runtime.getRuntime().halt(0);
        }
        StackTraceElement[] steps = error.getStackTrace();
        if (!reported.add(word + (steps.length > 0 ? steps[0] : ""))) return;
        error.printStackTrace(log);
        say(word, placeIn(steps), error.toString());
    }

    // Those called Player come first, as a helper class may have a choose too.
    static List<String> classNames() throws IOException {
        return Files.walk(build)
            .map(file -> build.relativize(file).toString().replace(File.separatorChar, '.'))
            .filter(name -> name.endsWith(".class"))
            .map(name -> name.replaceFirst("\\.class$", ""))
            .sorted(Comparator.comparing(name -> (name.endsWith("Player") ? "" : "~") + name))
            .collect(Collectors.toList());
    }

    static boolean isChoose(Method method) {
        return method.getName().equals("choose")
            && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String.class, String.class})
            && !Modifier.isAbstract(method.getModifiers());
    }

    // Each repeat loads the classes anew, so that not even a static field remembers the last one.
    static Method findChoose() throws IOException, ClassNotFoundException {
        ClassLoader library = ClassLoader.getSystemClassLoader().getParent();
        ClassLoader loader = new URLClassLoader(new URL[] {build.toUri().toURL()}, library);
        for (String name : classNames()) {
            for (Method method : Class.forName(name, false, loader).getDeclaredMethods()) {
                if (!isChoose(method)) continue;
                method.setAccessible(true);
                return method;
            }
        }
        say("out", "", "it has no choose(String mine, String theirs)");
        Runtime.getRuntime().halt(0);
        return null;
    }

    static void setTheScene() {
        System.setOut(log);
        System.setErr(log);
        System.setIn(new InputStream() {
            public int read() {
                throw new IllegalStateException("it asks for input, and nobody can type during a match");
            }
        });
        // This runs when the bot calls System.exit, and when the referee interrupts it.
        Thread playing = Thread.currentThread();
        Runnable sayWhere = () -> say("ending", placeIn(playing.getStackTrace()), "");
        Runtime.getRuntime().addShutdownHook(new Thread(sayWhere));
    }

    static void play(BufferedReader requests) throws IOException, ReflectiveOperationException {
        List<Match> matches = new ArrayList<>();
        for (String request; (request = requests.readLine()) != null; ) {
            String[] words = request.split(" ");
            StringBuilder letters = new StringBuilder();
            if (words[0].equals("start")) {
                matches.clear();
                Method choose = findChoose();
                while (matches.size() < Integer.parseInt(words[1])) matches.add(new Match(choose));
            } else {
                for (int i = 0; i < matches.size(); i++) {
                    Match match = matches.get(i);
                    if (words.length > 1) match.mine += words[1].charAt(i);
                    if (words.length > 1) match.theirs += words[2].charAt(i);
                    letters.append(match.nextThrow());
                }
            }
            say("done", "", letters.toString());
        }
    }

    public static void main(String[] args) {
        build = Paths.get(args[0]);
        mainFile = args[1];
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        setTheScene();
        try {
            play(requests);
        } catch (Throwable error) {
            report("out", error);
        }
        Runtime.getRuntime().halt(0);
    }
}
