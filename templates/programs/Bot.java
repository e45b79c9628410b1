// Your rock-paper-scissors bot. Change choose(), then run:  javac Bot.java  and then:  java Bot
import java.io.*;
import java.net.*;
import java.util.*;

public class Bot {
    static String choose(String mine, String theirs) {
        // This is called once a round for each of your matches. Return "R", "P" or "S" (or "rock" and so on).
        // mine and theirs are both sides' throws so far in that match, oldest first, such as "RRPS".
        // In the first round both are "". Matches take turns, so go by these two and not by static fields.
        // If this crashes, you lose that round. Keep it quick: all your matches share one second a round.
        if (theirs.isEmpty()) {
            String[] gestures = {"R", "P", "S"};
            return gestures[new Random().nextInt(3)];
        }
        // Throw what beats their last throw.
        char last = theirs.charAt(theirs.length() - 1);
        if (last == 'R') return "P";
        if (last == 'P') return "S";
        return "R";
    }

    // The rest talks to the site. The address is your secret: whoever has it can play as you.
    static final String ADDRESS = "YOUR ADDRESS";
    static final Set<String> reported = new HashSet<>();

    static char throwIn(String mine, String theirs) {
        String place = "choose()";
        String problem;
        try {
            String choice = String.valueOf(choose(mine, theirs)).trim();
            if (choice.matches("(?i)r|p|s|rock|paper|scissors")) return choice.charAt(0);
            problem = "it returned \"" + choice + "\", which is not R, P or S";
        } catch (Throwable error) {
            problem = error.toString();
            for (StackTraceElement step : error.getStackTrace()) {
                if (step.getClassName().startsWith(Bot.class.getName())) {
                    place = "line " + step.getLineNumber();
                    break;
                }
            }
            // Java stops saying where an error is once it has come many times.
            if (error.getStackTrace().length == 0 && !reported.isEmpty()) return '?';
        }
        if (reported.add(place)) {
            System.out.println("Problem in " + place + ": " + problem + ". You lose every round in which that happens.");
        }
        return '?';
    }

    static String[] post(String form) throws IOException {
        HttpURLConnection site = (HttpURLConnection) URI.create(ADDRESS).toURL().openConnection();
        site.setRequestProperty("User-Agent", "rps-bot-java/1");
        site.setConnectTimeout(5000);
        site.setReadTimeout(5000);
        site.setDoOutput(true);
        try (OutputStream request = site.getOutputStream()) {
            request.write(form.getBytes("US-ASCII"));
        }
        InputStream body = site.getResponseCode() < 400 ? site.getInputStream() : site.getErrorStream();
        if (body != null) {
            try (Scanner reader = new Scanner(body, "ISO-8859-1").useDelimiter("\\A")) {
                String answer = reader.hasNext() ? reader.next() : "";
                if (answer.matches("(?s)(.*\n)?(turn \\S+|wait \\S+|bye)\n")) return answer.split("\n");
            }
        }
        throw new IOException("it is busy, or something else answered");
    }

    static String[] ask(String form) throws InterruptedException {
        for (int tries = 1; ; tries++) {
            try {
                String[] lines = post(form);
                if (tries > 1) System.out.println("Connected again.");
                return lines;
            } catch (IOException error) {
                String why = URI.create(ADDRESS).getAuthority() + ": " + error.getMessage();
                if (tries == 1) System.out.println("Cannot reach " + why + ". Trying again every second.");
                Thread.sleep(1000);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        String[] mine = {};
        String[] theirs = {};
        String form = "";
        while (form != null) {
            for (String line : ask(form)) {
                String[] words = line.split(" ");
                if (words[0].equals("say")) {
                    System.out.println(line.substring(4));
                } else if (words[0].equals("start")) {
                    mine = new String[Integer.parseInt(words[1])];
                    Arrays.fill(mine, "");
                    theirs = mine.clone();
                } else if (words[0].equals("round")) {
                    for (int i = 0; i < mine.length; i++) {
                        mine[i] += words[1].charAt(i);
                        theirs[i] += words[2].charAt(i);
                    }
                } else if (words[0].equals("sleep")) {
                    Thread.sleep(Integer.parseInt(words[1]));
                } else if (words[0].equals("turn")) {
                    form = "turn=" + words[1] + "&throws=";
                    for (int i = 0; i < mine.length; i++) form += throwIn(mine[i], theirs[i]);
                } else if (words[0].equals("wait")) {
                    form = "turn=" + words[1];
                } else if (words[0].equals("bye")) {
                    form = null;
                }
            }
        }
    }
}
