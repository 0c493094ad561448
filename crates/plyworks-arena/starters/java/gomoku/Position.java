import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * The rules of Gomoku. Black and white take turns to place a stone, and five in a row win.
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Players are
 * counted from 0 here, and from 1 in the text.
 */
public final class Position {
    public static final String GAME = "gomoku";

    public static final int BLACK = 0;
    public static final int WHITE = 1;
    public static final int EMPTY = -1;
    public static final int OFF_BOARD = -2;
    public static final int NOBODY = -1;
    public static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    private static final int[] NEAR = {-2, -1, 1, 2};

    public enum Rule {
        /** Five or more win. */
        FREESTYLE,
        /** Exactly five win. */
        STANDARD,
        /** White wins with five or more. Black needs exactly five, and has forbidden points. */
        RENJU
    }

    /** A point of the board. Both numbers count from 0, so "h8" is column 7, row 7. */
    public static final class Move {
        public final int column;
        public final int row;

        public Move(int column, int row) {
            this.column = column;
            this.row = row;
        }

        public Move along(int[] direction, int steps) {
            return new Move(column + direction[0] * steps, row + direction[1] * steps);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Move && other.hashCode() == hashCode();
        }

        /** No two moves share a code. */
        @Override
        public int hashCode() {
            return column * 100 + row;
        }

        @Override
        public String toString() {
            return (char) ('a' + column) + Integer.toString(row + 1);
        }
    }

    public final int size;
    public final Rule rule;
    /** The player to move. */
    public final int turn;
    /** BLACK, WHITE or NOBODY. */
    public final int winner;
    /** Column by column. */
    private final byte[] board;

    private Position(int size, Rule rule, byte[] board, int turn, int winner) {
        this.size = size;
        this.rule = rule;
        this.board = board;
        this.turn = turn;
        this.winner = winner;
    }

    /** The start of the game that a spec such as "gomoku:size=15,rule=renju" names. */
    public static Position start(String spec) {
        if (spec.matches(".*(caro|rows|opening|pass).*")) {
            throw new IllegalArgumentException("These rules lack caro, swap2, passes and rectangular boards");
        }
        int size = Integer.parseInt(option(spec, "size", "15"));
        Rule rule = Rule.valueOf(option(spec, "rule", "freestyle").toUpperCase(Locale.ROOT));
        byte[] board = new byte[size * size];
        Arrays.fill(board, (byte) EMPTY);
        return new Position(size, rule, board, BLACK, NOBODY);
    }

    /** Reads a text such as "h8,i9/g7 2" or "-/- 1": black's stones, white's and the player to move. */
    public static Position parse(String spec, String text) {
        String[] words = text.split("[ /]");
        Position filled = start(spec);
        for (int player = BLACK; player <= WHITE; player++) {
            for (String name : words[player].split(",")) {
                if (!name.equals("-")) {
                    Move point = new Move(name.charAt(0) - 'a', Integer.parseInt(name.substring(1)) - 1);
                    filled = filled.withStone(point, player);
                }
            }
        }
        int turn = Integer.parseInt(words[2]) - 1;
        Position position = new Position(filled.size, filled.rule, filled.board, turn, NOBODY);
        int last = 1 - turn;
        return position.judged(position.points(last).stream().anyMatch(point -> position.makesFive(point, last)));
    }

    public boolean isOver() {
        return winner != NOBODY || isFull();
    }

    /** Whether a die is rolled next, which never happens in this game. */
    public boolean isChance() {
        return false;
    }

    /** The moves of the player to move; none once the game is over. */
    public List<Move> legalMoves() {
        List<Move> moves = isOver() ? new ArrayList<>() : points(EMPTY);
        if (isRestricted(turn)) {
            moves.removeIf(this::isForbidden);
        }
        return moves;
    }

    /** The position after a legal move. */
    public Position play(Move move) {
        return withStone(move, turn).judged(makesFive(move, turn));
    }

    /** 1 for a win, 0 for a loss, and otherwise 0.5. */
    public double score(int player) {
        return winner == NOBODY ? 0.5 : winner == player ? 1 : 0;
    }

    /** A player's place once the game is over: 1 for a win or a draw, 2 for a loss. */
    public int rank(int player) {
        return score(player) < score(1 - player) ? 2 : 1;
    }

    /** BLACK, WHITE, EMPTY or OFF_BOARD. */
    public int stone(Move point) {
        boolean onBoard = point.column >= 0 && point.column < size && point.row >= 0 && point.row < size;
        return onBoard ? board[point.column * size + point.row] : OFF_BOARD;
    }

    /** The points that are BLACK, WHITE or EMPTY, by column and then by row. */
    public List<Move> points(int stone) {
        List<Move> points = new ArrayList<>();
        for (int index = 0; index < board.length; index++) {
            if (board[index] == stone) {
                points.add(new Move(index / size, index % size));
            }
        }
        return points;
    }

    /** The length of the unbroken line that a player's stone on {@code point} is, or would be, part of. */
    public int run(Move point, int[] direction, int player) {
        return reach(point, direction, -1, player) + 1 + reach(point, direction, 1, player);
    }

    /** Whether a player's stone on {@code point} wins. */
    public boolean makesFive(Move point, int player) {
        boolean exact = rule == Rule.STANDARD || isRestricted(player);
        for (int[] direction : DIRECTIONS) {
            int length = run(point, direction, player);
            if (length == 5 || (length > 5 && !exact)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        StringJoiner both = new StringJoiner("/");
        for (int player = BLACK; player <= WHITE; player++) {
            StringJoiner stones = new StringJoiner(",").setEmptyValue("-");
            points(player).forEach(point -> stones.add(point.toString()));
            both.add(stones.toString());
        }
        return both + " " + (turn + 1);
    }

    private boolean isFull() {
        for (byte stone : board) {
            if (stone == EMPTY) {
                return false;
            }
        }
        return true;
    }

    /** How many of a player's stones follow {@code point} without a gap, forwards (1) or backwards (-1). */
    private int reach(Move point, int[] direction, int sign, int player) {
        int count = 0;
        while (stone(point.along(direction, sign * (count + 1))) == player) {
            count++;
        }
        return count;
    }

    private Position withStone(Move point, int player) {
        byte[] next = board.clone();
        next[point.column * size + point.row] = (byte) player;
        return new Position(size, rule, next, 1 - player, NOBODY);
    }

    /** The last mover has won if they made five, or if every empty point is forbidden to black. */
    private Position judged(boolean five) {
        boolean stuck = isRestricted(turn) && !isFull() && points(EMPTY).stream().allMatch(this::isForbidden);
        return five || stuck ? new Position(size, rule, board, turn, 1 - turn) : this;
    }

    /** The value of an option in a spec, or {@code otherwise} if it is not there. */
    private static String option(String spec, String key, String otherwise) {
        for (String setting : spec.split("[:,]")) {
            if (setting.startsWith(key + "=")) {
                return setting.substring(key.length() + 1);
            }
        }
        return otherwise;
    }

    // The rest is renju's forbidden points.

    private boolean isRestricted(int player) {
        return rule == Rule.RENJU && player == BLACK;
    }

    /** Whether black on this empty point makes no five, but six or more, two fours or two open threes. */
    private boolean isForbidden(Move point) {
        // Each of those takes two black stones close by, which rules out most points quickly.
        int near = 0;
        for (int[] direction : DIRECTIONS) {
            for (int steps : NEAR) {
                near += stone(point.along(direction, steps)) == BLACK ? 1 : 0;
            }
        }
        if (near < 2 || makesFive(point, BLACK)) {
            return false;
        }
        Position after = withStone(point, BLACK);
        int fours = 0;
        int threes = 0;
        for (int[] direction : DIRECTIONS) {
            if (after.run(point, direction, BLACK) > 5) {
                return true;
            }
            fours += after.fours(point, direction);
            threes += after.hasThree(point, direction) ? 1 : 0;
        }
        return fours >= 2 || threes >= 2;
    }

    /** The empty ends of black's line through {@code point} at which one more stone makes it exactly this long. */
    private List<Move> extensions(Move point, int[] direction, int length) {
        List<Move> ends = new ArrayList<>();
        for (int sign = -1; sign <= 1; sign += 2) {
            Move end = point.along(direction, sign * (reach(point, direction, sign, BLACK) + 1));
            if (stone(end) == EMPTY && run(end, direction, BLACK) == length) {
                ends.add(end);
            }
        }
        return ends;
    }

    /** A four is one stone short of five. Both ends of .XXXX. complete the same four, but X.XXX.X holds two. */
    private int fours(Move point, int[] direction) {
        int ways = extensions(point, direction, 5).size();
        return run(point, direction, BLACK) == 4 ? Math.min(ways, 1) : ways;
    }

    /** An open three can become .XXXX. by a move that is neither a five nor itself forbidden. */
    private boolean hasThree(Move point, int[] direction) {
        for (Move end : extensions(point, direction, 4)) {
            boolean open = withStone(end, BLACK).extensions(end, direction, 5).size() == 2;
            if (open && !makesFive(end, BLACK) && !isForbidden(end)) {
                return true;
            }
        }
        return false;
    }
}
