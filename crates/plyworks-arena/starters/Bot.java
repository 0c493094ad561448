import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A Plyworks bot. Fill in the three hooks; {@code main} talks to the referee.
 * Standard output belongs to the referee, so print your own notes to System.err.
 */
public class Bot {
    private final Random random = new Random();

    /** A game starts. {@code game} is its spec, such as "kalah:pits=6,stones=4,capture=standard". */
    Bot(String game) {}

    /**
     * Return one of the legal moves.
     *
     * @param position in the game's notation; in Kalah, "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1" is both rows,
     *     the stores and your seat
     * @param limits the milliseconds of "movetime", or of the clocks "p1time" and "p2time"
     */
    String chooseMove(String position, List<String> legal, Map<String, Long> limits) {
        return legal.get(random.nextInt(legal.size()));
    }

    /** Any player has made this move, or a die has been rolled. */
    void afterMove(String move) {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String game = "";
        String position = "";
        List<String> legal = List.of();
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
                game = words.get(3);
            } else if (command.equals("uginewgame")) {
                bot = new Bot(game);
                seen = 0;
            } else if (command.equals("position") && bot != null && words.contains("moves")) {
                List<String> moves = words.subList(words.indexOf("moves") + 1, words.size());
                for (; seen < moves.size(); seen++) {
                    bot.afterMove(moves.get(seen));
                }
            } else if (command.equals("state")) {
                position = String.join(" ", words);
            } else if (command.equals("legal")) {
                legal = words;
            } else if (command.equals("go") && bot != null) {
                Map<String, Long> limits = new HashMap<>();
                for (int place = 0; place + 1 < words.size(); place += 2) {
                    limits.put(words.get(place), Long.parseLong(words.get(place + 1)));
                }
                System.out.println("bestmove " + bot.chooseMove(position, legal, limits));
            } else if (command.equals("quit")) {
                return;
            }
            System.out.flush();
        }
    }
}
