import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The rules of Connect Four. The players take turns to drop a disc into a column, and four in a row win.
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Players are
 * counted from 0 here. Columns count from 0 on the left, and rows from 0 at the top.
 */
public final class Position {
    public static final String GAME = "connect-four";

    public static final String DISCS = "XO";
    public static final char EMPTY = '.';
    public static final char OFF_BOARD = ' ';
    public static final int NOBODY = -1;
    public static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

    /** A column. It counts from 0, so "4" is column 3. */
    public static final class Move {
        public final int column;

        public Move(int column) {
            this.column = column;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Move && ((Move) other).column == column;
        }

        @Override
        public int hashCode() {
            return column;
        }

        @Override
        public String toString() {
            return Integer.toString(column + 1);
        }
    }

    public final int columns;
    public final int rows;
    /** The player to move. */
    public final int turn;
    /** A player, or NOBODY. */
    public final int winner;
    /** Row by row. */
    private final String board;

    private Position(int columns, int rows, String board, int turn, int winner) {
        this.columns = columns;
        this.rows = rows;
        this.board = board;
        this.turn = turn;
        this.winner = winner;
    }

    /** The start of the game that a spec such as "connect-four:columns=7,rows=6" names. */
    public static Position start(String spec) {
        int columns = option(spec, "columns", 7);
        int rows = option(spec, "rows", 6);
        return new Position(columns, rows, String.valueOf(EMPTY).repeat(columns * rows), 0, NOBODY);
    }

    /** Reads a text such as "..../..../O.../XX..": the rows from the top. */
    public static Position parse(String spec, String text) {
        Position start = start(spec);
        String board = text.replace("/", "");
        int turn = (int) board.chars().filter(disc -> disc != EMPTY).count() % 2;
        Position position = new Position(start.columns, start.rows, board, turn, NOBODY);
        for (int cell = 0; cell < board.length(); cell++) {
            position = position.judged(cell % start.columns, cell / start.columns);
        }
        return position;
    }

    public boolean isOver() {
        return winner != NOBODY || board.indexOf(EMPTY) < 0;
    }

    /** Whether a die is rolled next, which never happens in this game. */
    public boolean isChance() {
        return false;
    }

    /** The moves of the player to move; none once the game is over. */
    public List<Move> legalMoves() {
        List<Move> moves = new ArrayList<>();
        for (int column = 0; column < columns && winner == NOBODY; column++) {
            if (disc(column, 0) == EMPTY) {
                moves.add(new Move(column));
            }
        }
        return moves;
    }

    /** The position after a legal move. */
    public Position play(Move move) {
        int row = reach(move.column, 0, 0, 1);
        char[] after = board.toCharArray();
        after[row * columns + move.column] = DISCS.charAt(turn);
        return new Position(columns, rows, new String(after), 1 - turn, NOBODY).judged(move.column, row);
    }

    /** 1 for a win, 0 for a loss, and otherwise 0.5. */
    public double score(int player) {
        return winner == NOBODY ? 0.5 : winner == player ? 1 : 0;
    }

    /** A player's place once the game is over: 1 for a win or a draw, 2 for a loss. */
    public int rank(int player) {
        return winner == 1 - player ? 2 : 1;
    }

    /** A player's letter in DISCS, EMPTY or OFF_BOARD. */
    public char disc(int column, int row) {
        boolean onBoard = column >= 0 && column < columns && row >= 0 && row < rows;
        return onBoard ? board.charAt(row * columns + column) : OFF_BOARD;
    }

    /** Whether a cell of the board holds one of four discs in a row. */
    public boolean isInFour(int column, int row) {
        if (disc(column, row) == EMPTY) {
            return false;
        }
        for (int[] step : DIRECTIONS) {
            if (reach(column, row, -step[0], -step[1]) + 1 + reach(column, row, step[0], step[1]) >= 4) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("/");
        for (int row = 0; row < rows; row++) {
            text.add(board.substring(row * columns, (row + 1) * columns));
        }
        return text.toString();
    }

    /** The last mover has won if this cell is one of four. */
    private Position judged(int column, int row) {
        return isInFour(column, row) ? new Position(columns, rows, board, turn, 1 - turn) : this;
    }

    /** How many cells that hold the same follow a cell of the board without a gap. */
    private int reach(int column, int row, int right, int down) {
        int steps = 1;
        while (disc(column + right * steps, row + down * steps) == disc(column, row)) {
            steps++;
        }
        return steps - 1;
    }

    /** The value of an option in a spec, or {@code otherwise} if it is not there. */
    private static int option(String spec, String key, int otherwise) {
        for (String setting : spec.split("[:,]")) {
            if (setting.startsWith(key + "=")) {
                return Integer.parseInt(setting.substring(key.length() + 1));
            }
        }
        return otherwise;
    }
}
