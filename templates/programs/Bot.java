// Your rock-paper-scissors bot. Change choose(), then run:  javac Bot.java  and then:  java Bot
import java.util.*;

class Bot {
    // Your fields, methods and helper classes go inside Player. Each match has its own Player,
    // so a field remembers that match and no other. A static field is shared by all your matches.
    static class Player {
        String choose(String mine, String theirs) {
            // This is called once a round. Return "R", "P" or "S" (or "rock" and so on).
            // mine and theirs are both sides' throws so far, oldest first, such as "RRPS". At first both are "".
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
    }

    // The rest talks to the site. The address is your secret: whoever has it can play as you.
    public static void main(String[] args) throws InterruptedException {
        TalkingToTheSite.play(args.length > 0 ? args[0] : "YOUR ADDRESS");
    }

    // Names such as java.net.URL are written in full, so that your imports make no difference here.
    static class TalkingToTheSite {
        static final int YOUR_PART_ENDS = new Throwable().getStackTrace()[0].getLineNumber();
        static final String NEW_ADDRESS = "Copy the address from your bot's page, and run:  java Bot ADDRESS";
        // What to do about each fault that trying again does not mend.
        static final String[][] CURES = {
            {"PKIX|trustAnchors|subject alternative|Certificate", "Java does not trust the site's certificate. "
                + "Update Java, or tell your teacher: if it is the school's own, keytool can add it."},
            {"(answered|returns \\S+) (3|40[137]|511)|redirected too many", "A sign-in or a filter stands in the way, "
                + "or the site has moved. Open the site in a browser, or try another network. " + NEW_ADDRESS},
            {"answered (2|4(?!08|29))", "That is not a bot's address. " + NEW_ADDRESS},
        };
        static final java.util.Set<String> said = new java.util.HashSet<>();
        static java.net.URL site;
        static java.net.Proxy proxy;
        static String via = "";

        static void sayOnce(String topic, String text) {
            if (said.add(topic)) System.out.println(text);
        }

        static void stop(String text) {
            System.err.println(text);
            System.exit(1);
        }

        static boolean has(String text, String pattern) {
            return java.util.regex.Pattern.compile(pattern).matcher(text).find();
        }

        static class Match {
            String mine = "", theirs = "";
            Player player;

            char nextThrow() {
                String place = "choose()", problem;
                try {
                    if (player == null) player = new Player();
                    String choice = String.valueOf(player.choose(mine, theirs)).trim();
                    if (choice.matches("(?i)r|p|s|rock|paper|scissors")) return choice.charAt(0);
                    problem = "it returned \"" + choice + "\", which is not R, P or S";
                } catch (Throwable caught) {
                    // An error in a static field comes wrapped in another, and after that the class is missing.
                    Throwable error = caught instanceof ExceptionInInitializerError ? caught.getCause() : caught;
                    if (caught instanceof NoClassDefFoundError && !said.isEmpty()) return '?';
                    problem = error.toString();
                    String file = new Throwable().getStackTrace()[0].getFileName();
                    for (StackTraceElement step : error.getStackTrace()) {
                        if (!file.equals(step.getFileName()) || step.getLineNumber() >= YOUR_PART_ENDS) continue;
                        place = "line " + step.getLineNumber();
                        break;
                    }
                    // Java stops saying where an error is once it has come many times.
                    if (!said.add(error.getClass().getName()) && place.equals("choose()")) return '?';
                }
                problem += ". You lose every round in which that happens.";
                sayOnce(place, "Problem in " + place + ": " + problem);
                return '?';
            }
        }

        // The time and the limit are milliseconds a match. A class of 30 has 36 matches, and the most is 106.
        static void warnIfSlow(String what, double time, String shared, int limit, boolean playing) {
            if (time > limit) sayOnce(what + playing, "Slow: " + what + " takes " + (int) time + " ms. In a league all "
                + "your matches share " + shared + ", so the limit is " + limit * 3 + " ms in a class of 30, and "
                + limit + " ms in the largest league. A program that runs out of time loses the remaining rounds.");
        }

        static String setting(String name) {
            return System.getenv().getOrDefault(name, System.getenv().getOrDefault(name.toUpperCase(), ""));
        }

        // Java can find the system's web proxy, but does not read the usual environment variables.
        static void findProxy() throws java.io.IOException {
            System.setProperty("java.net.useSystemProxies", "true");
            for (String name : setting("no_proxy").toLowerCase().split(",")) {
                String end = name.trim().replaceFirst("^\\.?", ".");
                if (end.equals(".*") || ("." + site.getHost()).endsWith(end) || end.equals("." + site.getAuthority())) {
                    proxy = java.net.Proxy.NO_PROXY;
                }
            }
            String named = setting(site.getProtocol() + "_proxy").replaceFirst(".*://", "");
            if (proxy != null || named.isEmpty()) return;
            java.net.URI at = java.net.URI.create("http://" + named);
            proxy = new java.net.Proxy(java.net.Proxy.Type.HTTP,
                java.net.InetSocketAddress.createUnresolved(at.getHost(), at.getPort() < 0 ? 80 : at.getPort()));
            via = " through the proxy " + at.getHost();
            String[] login = String.valueOf(at.getUserInfo()).split(":", 2);
            System.setProperty("jdk.http.auth.tunneling.disabledSchemes", ""); // or HTTPS gets no password
            java.net.Authenticator.setDefault(new java.net.Authenticator() {
                protected java.net.PasswordAuthentication getPasswordAuthentication() {
                    if (login.length < 2 || getRequestorType() != RequestorType.PROXY) return null;
                    return new java.net.PasswordAuthentication(login[0], login[1].toCharArray());
                }
            });
        }

        // Java keeps the connection for the next round, once the whole answer has been read.
        static String post(String form) throws java.io.IOException {
            java.net.HttpURLConnection request =
                (java.net.HttpURLConnection) (proxy == null ? site.openConnection() : site.openConnection(proxy));
            request.setRequestProperty("User-Agent", "rps-bot-java/2");
            request.setInstanceFollowRedirects(false);
            request.setConnectTimeout(5000);
            request.setReadTimeout(5000);
            request.setDoOutput(true);
            request.getOutputStream().write(form.getBytes("US-ASCII"));
            int status = request.getResponseCode();
            StringBuilder answer = new StringBuilder();
            try (java.io.InputStream body = status < 400 ? request.getInputStream() : request.getErrorStream()) {
                for (int letter; body != null && (letter = body.read()) >= 0; ) answer.append((char) letter);
            }
            if (has(answer.toString(), "(?m)^(turn \\S+|wait \\S+|bye)\n\\z")) return answer.toString();
            String leads = request.getHeaderField("Location");
            leads = leads == null ? "" : " and leads to '" + leads + "'";
            throw new java.io.IOException("it answered " + status + leads);
        }

        static String ask(String form) throws InterruptedException {
            for (String last = null; ; Thread.sleep(1000)) {
                try {
                    return (last == null ? "" : "say Connected again.\n") + post(form);
                } catch (java.io.IOException error) {
                    String why = error.toString().replace("java.io.IOException: ", ""), cure = "";
                    String text = "Cannot reach " + site.getAuthority() + via + ": " + why + ". ";
                    for (String[] row : CURES) if (cure.isEmpty() && has(why, row[0])) cure = row[1];
                    // Once the address has worked, any fault may pass.
                    if (!cure.isEmpty() && form.isEmpty()) stop(text + cure);
                    if (has(why, "UnknownHost|answered 530|returns \\S+ 5")) { // an ended tunnel looks like no network
                        cure = "If your network works, the link has probably ended: a teacher's link changes "
                            + "at each start. " + NEW_ADDRESS;
                    }
                    if (!why.equals(last)) System.out.println(text + cure + "\nTrying again every second.");
                    last = why;
                }
            }
        }

        static void play(String given) throws InterruptedException {
            String address = given.trim().replaceFirst("/+$", "");
            if (!address.matches("https?://[^/\\s]+[!-~]*/b/\\w+")) stop("That is not a bot's address. " + NEW_ADDRESS);
            try {
                site = java.net.URI.create(address).toURL();
                if (site.getPort() > 65535) throw new java.io.IOException("there is no such port");
                findProxy();
            } catch (java.io.IOException | IllegalArgumentException error) {
                stop("The address or the proxy is mistyped: " + error.getMessage() + ". " + NEW_ADDRESS);
            }
            System.setIn(new java.io.InputStream() { // waiting for someone to type would hold up the whole league
                public int read() { throw new IllegalStateException("nobody can type during a match"); }
            });
            Match[] matches = {};
            double first = 0, later = 0; // the milliseconds a match of the first round, and of all the others
            int turns = 0;
            for (String form = ""; form != null; ) {
                for (String line : ask(form).split("\n")) {
                    String[] words = line.split(" ");
                    if (words[0].equals("say")) {
                        System.out.println(line.substring(4));
                    } else if (words[0].equals("start")) {
                        matches = new Match[Integer.parseInt(words[1])];
                        for (int i = 0; i < matches.length; i++) matches[i] = new Match();
                        first = later = turns = 0;
                    } else if (words[0].equals("round")) {
                        for (int i = 0; i < matches.length; i++) {
                            matches[i].mine += words[1].charAt(i);
                            matches[i].theirs += words[2].charAt(i);
                        }
                    } else if (words[0].equals("sleep")) {
                        Thread.sleep(Integer.parseInt(words[1]));
                    } else if (words[0].equals("turn")) {
                        long began = System.nanoTime();
                        form = "turn=" + words[1] + "&throws=";
                        for (Match match : matches) form += match.nextThrow();
                        double time = (System.nanoTime() - began) / 1e6 / matches.length;
                        if (turns++ == 0) first = time;
                        else later += time;
                    } else if (words[0].equals("wait")) {
                        form = "turn=" + words[1];
                    } else if (words[0].equals("bye")) {
                        form = null;
                    }
                }
                // It warns as soon as that is clear, and again at the end.
                boolean playing = form != null && form.contains("throws=");
                warnIfSlow("starting a match", first, "10 seconds", 90, playing);
                if (turns > 2) warnIfSlow("choose()", later / (turns - 1), "one second a round", 9, playing);
            }
            System.exit(0); // even if your code has left a window or a thread running
        }
    }
}
