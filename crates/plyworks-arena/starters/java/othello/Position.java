import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The rules of Othello. A disc must enclose a run of the opponent's discs, and turns over all that it encloses.
 * A player with no such move passes, and the game ends when neither has one.
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Black is player 0
 * here, and white is player 1.
 */
public final class Position {
    public static final String GAME = "othello";

    public static final String DISCS = "XO";
    public static final char EMPTY = '.';
    public static final char OFF_BOARD = ' ';
    public static final int[][] DIRECTIONS = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    public static final Move PASS = new Move(-1, -1);

    /** A square, or PASS. Both numbers count from 0 at the top left, so "d3" is column 3, row 2. */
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
            return equals(PASS) ? "pass" : (char) ('a' + column) + Integer.toString(row + 1);
        }
    }

    public final int size;
    /** The player to move. */
    public final int turn;
    /** Row by row. */
    private final String board;

    private Position(int size, String board, int turn) {
        this.size = size;
        this.board = board;
        this.turn = turn;
    }

    /** The start of the game that a spec such as "othello:size=8" names. */
    public static Position start(String spec) {
        int size = spec.contains("size=") ? Integer.parseInt(spec.split("size=")[1]) : 8;
        String margin = String.valueOf(EMPTY).repeat((size / 2 - 1) * (size + 1));
        return new Position(size, margin + "OX" + String.valueOf(EMPTY).repeat(size - 2) + "XO" + margin, 0);
    }

    /** Reads a text such as "..../.OX./.XO./.... X": the rows from the top, and the player to move. */
    public static Position parse(String spec, String text) {
        String[] words = text.split(" ");
        return new Position(start(spec).size, words[0].replace("/", ""), DISCS.indexOf(words[1]));
    }

    public boolean isOver() {
        return placements(turn).isEmpty() && placements(1 - turn).isEmpty();
    }

    /** Whether a die is rolled next, which never happens in this game. */
    public boolean isChance() {
        return false;
    }

    /** The moves of the player to move; none once the game is over. */
    public List<Move> legalMoves() {
        List<Move> moves = placements(turn);
        if (moves.isEmpty() && !isOver()) {
            moves.add(PASS);
        }
        return moves;
    }

    /** The position after a legal move. */
    public Position play(Move move) {
        char[] after = board.toCharArray();
        if (!move.equals(PASS)) {
            List<Move> taken = flips(move, turn);
            taken.add(move);
            taken.forEach(square -> after[square.row * size + square.column] = DISCS.charAt(turn));
        }
        return new Position(size, new String(after), 1 - turn);
    }

    /** A player's discs. At the end the winner also gets the empty squares, and in a draw each gets half. */
    public double score(int player) {
        long own = count(DISCS.charAt(player));
        long other = count(DISCS.charAt(1 - player));
        if (own < other || !isOver()) {
            return own;
        }
        return own + (own > other ? count(EMPTY) : count(EMPTY) / 2);
    }

    /** A player's place once the game is over: 1 for a win or a draw, 2 for a loss. */
    public int rank(int player) {
        return score(player) < score(1 - player) ? 2 : 1;
    }

    /** A player's letter in DISCS, EMPTY or OFF_BOARD. */
    public char disc(Move square) {
        boolean onBoard = square.column >= 0 && square.column < size && square.row >= 0 && square.row < size;
        return onBoard ? board.charAt(square.row * size + square.column) : OFF_BOARD;
    }

    /** The squares that a player could take, row by row. */
    public List<Move> placements(int player) {
        List<Move> squares = new ArrayList<>();
        for (int cell = 0; cell < size * size; cell++) {
            Move square = new Move(cell % size, cell / size);
            if (disc(square) == EMPTY && !flips(square, player).isEmpty()) {
                squares.add(square);
            }
        }
        return squares;
    }

    /** The discs that a player would turn over by taking {@code square}. */
    public List<Move> flips(Move square, int player) {
        List<Move> flips = new ArrayList<>();
        for (int[] direction : DIRECTIONS) {
            List<Move> run = new ArrayList<>();
            Move next = square.along(direction, 1);
            for (; disc(next) == DISCS.charAt(1 - player); next = next.along(direction, 1)) {
                run.add(next);
            }
            if (disc(next) == DISCS.charAt(player)) {
                flips.addAll(run);
            }
        }
        return flips;
    }

    @Override
    public String toString() {
        StringJoiner rows = new StringJoiner("/");
        for (int row = 0; row < size; row++) {
            rows.add(board.substring(row * size, (row + 1) * size));
        }
        return rows + " " + DISCS.charAt(turn);
    }

    private long count(char wanted) {
        return board.chars().filter(disc -> disc == wanted).count();
    }
}
