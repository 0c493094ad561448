import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A Plyworks bot. Write your search in {@code chooseMove}; Position.java has the rules, and {@code main} talks
 * to the referee. Standard output belongs to the referee, so print your own notes to System.err.
 */
public class Bot {
    private final Random random = new Random();

    /** A game starts. {@code spec} is its name with its options, and Position.start(spec) its usual start. */
    Bot(String spec) {}

    /**
     * Returns one of the legal moves. You are the player {@code position.turn}.
     *
     * @param limits the milliseconds of "movetime", or of the clocks "p1time", "p2time" and so on
     */
    Position.Move chooseMove(Position position, Map<String, Long> limits) {
        List<Position.Move> moves = position.legalMoves();
        int choice = random.nextInt(moves.size());
        // To look one move ahead, take the move after which your score is highest:
        // moves.sort(java.util.Comparator.comparingDouble(move -> position.play(move).score(position.turn)));
        // choice = moves.size() - 1;
        return moves.get(choice);
    }

    /** Any player has made this move, or a die has been rolled. */
    void afterMove(String move) {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String spec = Position.GAME;
        String state = "";
        int seen = 0;
        Bot bot = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            List<String> all = Arrays.asList(line.trim().split("\\s+"));
            String command = all.get(0);
            List<String> words = all.subList(1, all.size());
            if (command.equals("ugi")) {
                System.out.println("ugiok");
            } else if (command.equals("isready")) {
                System.out.println("readyok");
            } else if (line.startsWith("setoption name Game value ")) {
                spec = words.get(3);
                if (!spec.split(":")[0].equals(Position.GAME)) {
                    System.err.println("This bot plays " + Position.GAME + ", not " + spec + ".");
                    System.exit(1);
                }
            } else if (command.equals("uginewgame")) {
                bot = new Bot(spec);
                seen = 0;
            } else if (command.equals("position") && bot != null && words.contains("moves")) {
                List<String> moves = words.subList(words.indexOf("moves") + 1, words.size());
                for (; seen < moves.size(); seen++) {
                    bot.afterMove(moves.get(seen));
                }
            } else if (command.equals("state")) {
                state = String.join(" ", words);
            } else if (command.equals("go") && bot != null) {
                Map<String, Long> limits = new HashMap<>();
                for (int place = 0; place + 1 < words.size(); place += 2) {
                    limits.put(words.get(place), Long.parseLong(words.get(place + 1)));
                }
                System.out.println("bestmove " + bot.chooseMove(Position.parse(spec, state), limits));
            } else if (command.equals("quit")) {
                return;
            }
            System.out.flush();
        }
    }
}
