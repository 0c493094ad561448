import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The rules of Knockabout. A die slides as many steps as it shows. A die that it hits travels on in its place,
 * and the last die hit is rolled again. The outer ring of the board is the gutter, and a player with five dice in
 * it loses. A roll is a move of its own, made by chance: see {@code isChance}.
 *
 * <p>Rows are lettered from the top and cells numbered from the left, so "g7" is the centre. Here a cell is its
 * index in reading order.
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Players are
 * counted from 0 here, and from 1 in the text.
 */
public final class Position {
    public static final String GAME = "knockabout";

    private static final String START = "1:d5=d4/1,e4=d6/2,f3=d8/3,f6=d4/1,g5=d6/2,h3=d8/3,h6=d4/1,i4=d6/2,j5=d4/1 "
            + "2:d6=d4/1,e8=d6/2,f7=d4/1,f10=d8/3,g9=d6/2,h7=d4/1,h10=d8/3,i8=d6/2,j6=d4/1 1";
    public static final int LOSING_DICE = 5;
    /** This many moves in a row with no die entering the gutter are a draw. */
    private static final int QUIET_LIMIT = 200;

    public static final int CELLS = 127;
    public static final int OFF_BOARD = -1;
    private static final int[] ROW_LENGTHS = {7, 8, 9, 10, 11, 12, 13, 12, 11, 10, 9, 8, 7};
    private static final String[] DIRECTION_NAMES = {"e", "ne", "nw", "w", "sw", "se"};
    private static final int[][] DIRECTIONS = {{2, 0}, {1, -1}, {-1, -1}, {-2, 0}, {-1, 1}, {1, 1}};
    public static final List<String> NAMES = new ArrayList<>();
    /** Each cell's place: half cells to the right of the centre, and rows below it. */
    public static final int[] X = new int[CELLS];
    public static final int[] Y = new int[CELLS];
    /** By cell and direction, the next cell, or OFF_BOARD. */
    public static final int[][] NEIGHBOURS = new int[CELLS][6];

    static {
        for (int row = 0; row < ROW_LENGTHS.length; row++) {
            for (int number = 1; number <= ROW_LENGTHS[row]; number++) {
                X[NAMES.size()] = 2 * number - 1 - ROW_LENGTHS[row];
                Y[NAMES.size()] = row - ROW_LENGTHS.length / 2;
                NAMES.add((char) ('a' + row) + Integer.toString(number));
            }
        }
        for (int cell = 0; cell < CELLS; cell++) {
            for (int way = 0; way < 6; way++) {
                NEIGHBOURS[cell][way] = cellAt(X[cell] + DIRECTIONS[way][0], Y[cell] + DIRECTIONS[way][1]);
            }
        }
    }

    public static final class Die {
        public final int owner;
        public final int sides;
        /** 0 while it awaits its roll. */
        public final int face;

        private Die(int owner, int sides, int face) {
            this.owner = owner;
            this.sides = sides;
            this.face = face;
        }
    }

    /** The slide of the die in {@code cell}, or, if {@code roll} is not 0, the face that a roll shows. */
    public static final class Move {
        public final int cell;
        public final int direction;
        public final int roll;

        public Move(int cell, int direction, int roll) {
            this.cell = cell;
            this.direction = direction;
            this.roll = roll;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Move && other.hashCode() == hashCode();
        }

        /** No two moves share a code. */
        @Override
        public int hashCode() {
            return (roll * CELLS + cell) * 6 + direction;
        }

        @Override
        public String toString() {
            return roll != 0 ? "=" + roll : NAMES.get(cell) + ":" + DIRECTION_NAMES[direction];
        }
    }

    /** The player to move; during a roll, the one who moves after it. */
    public final int turn;
    /** The moves since a die last entered the gutter. */
    public final int quiet;
    /** The cell of the die that awaits its roll, or OFF_BOARD. */
    public final int rolling;
    private final Die[] board;

    private Position(Die[] board, int turn, int quiet, int rolling) {
        this.board = board;
        this.turn = turn;
        this.quiet = quiet;
        this.rolling = rolling;
    }

    /** The start of the game, which has no options. */
    public static Position start(String spec) {
        return parse(spec, START);
    }

    /**
     * Reads a text such as START: each player's dice, the player to move and any quiet moves.
     * "g7=d6/2" is a six-sided die in g7 that shows 2, and "g7=d6/?" one that awaits its roll.
     */
    public static Position parse(String spec, String text) {
        String[] words = text.split(" ");
        Die[] board = new Die[CELLS];
        int rolling = OFF_BOARD;
        for (int owner = 0; owner < 2; owner++) {
            for (String die : words[owner].substring(2).split(",")) {
                String[] parts = die.split("=d|/");
                int cell = NAMES.indexOf(parts[0]);
                int face = parts[2].equals("?") ? 0 : Integer.parseInt(parts[2]);
                board[cell] = new Die(owner, Integer.parseInt(parts[1]), face);
                if (face == 0) {
                    rolling = cell;
                }
            }
        }
        int quiet = words.length > 3 ? Integer.parseInt(words[3]) : 0;
        return new Position(board, Integer.parseInt(words[2]) - 1, quiet, rolling);
    }

    public boolean isOver() {
        return quiet >= QUIET_LIMIT || Math.max(lostDice(0), lostDice(1)) >= LOSING_DICE;
    }

    /** Whether a die is rolled next. The legal moves are then its faces, which are equally likely. */
    public boolean isChance() {
        return rolling != OFF_BOARD;
    }

    /** The moves of the player to move, or the rolls; none once the game is over. */
    public List<Move> legalMoves() {
        List<Move> moves = new ArrayList<>();
        if (isChance()) {
            for (int face = 1; face <= board[rolling].sides; face++) {
                moves.add(new Move(0, 0, face));
            }
        } else if (!isOver()) {
            for (int cell : dice(turn)) {
                for (int direction = 0; direction < 6; direction++) {
                    if (canGo(cell, direction)) {
                        moves.add(new Move(cell, direction, 0));
                    }
                }
            }
        }
        return moves;
    }

    /** The position after a legal move or roll. */
    public Position play(Move move) {
        if (isChance()) {
            return showing(rolling, move.roll);
        }

        Die[] next = board.clone();
        int at = move.cell;
        int direction = move.direction;
        int steps = board[at].face;
        boolean hit = false;
        boolean fell = false;
        // A slide from the field ends at the gutter, and one in the gutter follows it round the corners.
        while (steps > 0 && (inGutter(move.cell) || !inGutter(at))) {
            if (!canGo(at, direction)) {
                int left = (direction + 1) % 6;
                int right = (direction + 5) % 6;
                direction = canGo(at, left) ? left : right;
            }
            int ahead = NEIGHBOURS[at][direction];
            if (next[ahead] != null) {
                hit = true; // The die ahead travels on, which uses no step.
            } else {
                next[ahead] = next[at];
                next[at] = null;
                steps--;
                fell = inGutter(ahead) && !inGutter(at);
            }
            at = ahead;
        }

        Position after = new Position(next, 1 - turn, fell ? 0 : quiet + 1, OFF_BOARD);
        return hit && !after.isOver() ? after.showing(at, 0) : after;
    }

    /** 1 for a win, 0 for a loss, and otherwise 0.5. */
    public double score(int player) {
        if (lostDice(player) >= LOSING_DICE) {
            return 0;
        }
        return lostDice(1 - player) >= LOSING_DICE ? 1 : 0.5;
    }

    /** A player's place once the game is over: 1 for a win or a draw, 2 for a loss. */
    public int rank(int player) {
        return score(player) < score(1 - player) ? 2 : 1;
    }

    /** The die in a cell, or null. */
    public Die die(int cell) {
        return board[cell];
    }

    /** The cells of a player's dice, in reading order. */
    public List<Integer> dice(int player) {
        List<Integer> cells = new ArrayList<>();
        for (int cell = 0; cell < CELLS; cell++) {
            if (board[cell] != null && board[cell].owner == player) {
                cells.add(cell);
            }
        }
        return cells;
    }

    /** How many of a player's dice are in the gutter. */
    public int lostDice(int player) {
        int lost = 0;
        for (int cell : dice(player)) {
            if (inGutter(cell)) {
                lost++;
            }
        }
        return lost;
    }

    /** The gutter is six steps from the centre. */
    public static boolean inGutter(int cell) {
        return Math.abs(Y[cell]) == 6 || Math.abs(X[cell]) + Math.abs(Y[cell]) == 12;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int player = 0; player < 2; player++) {
            StringJoiner army = new StringJoiner(",", (player + 1) + ":", " ");
            for (int cell : dice(player)) {
                Die die = board[cell];
                army.add(NAMES.get(cell) + "=d" + die.sides + "/" + (die.face == 0 ? "?" : die.face));
            }
            text.append(army);
        }
        return text.append(turn + 1) + (quiet > 0 ? " " + quiet : "");
    }

    /** This position with a new face on the die in {@code cell}. */
    private Position showing(int cell, int face) {
        Die[] next = board.clone();
        next[cell] = new Die(board[cell].owner, board[cell].sides, face);
        return new Position(next, turn, quiet, face == 0 ? cell : OFF_BOARD);
    }

    /** A die in the gutter can only move along it. */
    private static boolean canGo(int cell, int direction) {
        int ahead = NEIGHBOURS[cell][direction];
        return !inGutter(cell) || (ahead != OFF_BOARD && inGutter(ahead));
    }

    private static int cellAt(int x, int y) {
        for (int cell = 0; cell < CELLS; cell++) {
            if (X[cell] == x && Y[cell] == y) {
                return cell;
            }
        }
        return OFF_BOARD;
    }
}
