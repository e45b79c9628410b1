// A table in a field, and a helper class.
import java.util.*;

class Bot {
    static class Player {
        static class Tally {
            int[] counts = new int[3];

            int commonest() {
                return counts[0] >= Math.max(counts[1], counts[2]) ? 0 : counts[1] >= counts[2] ? 1 : 2;
            }
        }

        private final Map<Character, Tally> after = new HashMap<>();
        private char last = '-';

        private String choose(String mine, String theirs) {
            if (theirs.isEmpty()) return "Rock";
            char now = theirs.charAt(theirs.length() - 1);
            after.computeIfAbsent(last, key -> new Tally()).counts["RPS".indexOf(now)]++;
            last = now;
            return "" + "PSR".charAt(after.getOrDefault(now, new Tally()).commonest());
        }
    }
