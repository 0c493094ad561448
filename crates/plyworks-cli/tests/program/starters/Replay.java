import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.StringJoiner;

/** Replays games on a starter's rules; see {@code Replay} in games.rs. */
public class Replay {
    static String describe(Position position, int players) {
        StringJoiner result = new StringJoiner(" ");
        for (int player = 0; player < players; player++) {
            result.add(position.rank(player) + ":" + position.score(player));
        }
        StringJoiner moves = new StringJoiner(" ");
        position.legalMoves().forEach(move -> moves.add(move.toString()));
        Object turn = position.isOver() ? result : position.isChance() ? "chance" : position.turn;
        return position + " | " + turn + " | " + moves;
    }

    public static void main(String[] arguments) {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String[] fields = input.nextLine().split("\\|", -1);
            String spec = fields[0];
            int players = Integer.parseInt(fields[1]);
            Position last = fields[2].isEmpty() ? Position.start(spec) : Position.parse(spec, fields[2]);
            List<Position> positions = new ArrayList<>(List.of(last));
            for (Scanner moves = new Scanner(fields[3]); moves.hasNext(); ) {
                String text = moves.next();
                last = last.play(last.legalMoves().stream().filter(move -> text.equals("" + move)).findAny().get());
                positions.add(last);
            }
            for (Position position : positions) {
                System.out.println(describe(position, players));
                System.out.println(describe(Position.parse(spec, position.toString()), players));
            }
        }
    }
}
