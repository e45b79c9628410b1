// It has its own main, imports that clash, and the names that a program that talks to a site might want.
import java.awt.*;
import java.lang.reflect.*;
import java.util.ArrayList;
import java.util.List;

class Match { int rounds; }
class Set {}
class URL {}
class Scanner {}

class Bot {
    static class Player {
        static final String ADDRESS = "RPS";
        List<String> said = new ArrayList<>();
        Match site = new Match();

        String play() {
            return "" + ADDRESS.charAt((site.rounds++ + said.lastIndexOf("R") + 1) % 3);
        }

        public String choose(String mine, String theirs) {
            if (!theirs.isEmpty()) said.add(theirs.substring(theirs.length() - 1));
            System.out.println("Round " + said.size());
            return play();
        }

        public static void main(String[] args) {
            System.out.println(new Player().choose("", ""));
        }
    }
