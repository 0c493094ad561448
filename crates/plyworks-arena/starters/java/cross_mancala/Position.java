import java.util.ArrayList;
import java.util.List;

/**
 * The rules of Cross Mancala.
 *
 * <pre>
 *             [N]
 *            4   3             The first player owns the north and south arms, the second the west and east.
 *            5   2             A move sows one hole either way round the outline. At each opposing Mancala
 *    8   7   6   1  20  19     the mover skips it or raids it. A last stone in one's own Mancala earns
 * [W]                     [E]  another move, so turns do not always alternate. A last stone in an empty hole
 *    9  10  11  16  17  18     of one's own captures a neighbour.
 *           12  15
 *           13  14
 *             [S]
 * </pre>
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Players are
 * counted from 0 here, and from 1 in the text.
 */
public final class Position {
    public static final String GAME = "cross-mancala";

    public static final int HOLES = 20;
    /** The board is a ring of cells, counter-clockwise: holes 1 2 3, N, holes 4 5, then the other arms alike. */
    private static final int CELLS = 24;
    private static final int ARM = 6;
    private static final int[] MANCALAS = {3, 9, 15, 21};
    /** The game ends after this many moves in a row that put no stone in a Mancala. */
    private static final int QUIET_LIMIT = 100;
    /** The holes beside each hole, from hole 1. */
    private static final int[][] NEIGHBOURS = {
        {2, 6, 16, 20}, {1, 3, 5}, {2, 4}, {3, 5}, {2, 4, 6},
        {1, 5, 7, 11}, {6, 8, 10}, {7, 9}, {8, 10}, {7, 9, 11},
        {6, 10, 12, 16}, {11, 13, 15}, {12, 14}, {13, 15}, {12, 14, 16},
        {1, 11, 15, 17}, {16, 18, 20}, {17, 19}, {18, 20}, {1, 17, 19},
    };

    public static final class Move {
        public final int hole;
        public final boolean clockwise;
        /** For each opposing Mancala on the way, "s" to skip it or "r" to raid it. */
        public final String choices;
        /** The hole that is captured, or 0. */
        public final int capture;

        public Move(int hole, boolean clockwise, String choices, int capture) {
            this.hole = hole;
            this.clockwise = clockwise;
            this.choices = choices;
            this.capture = capture;
        }

        private Move then(char choice) {
            return new Move(hole, clockwise, choices + choice, capture);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Move && other.toString().equals(toString());
        }

        @Override
        public int hashCode() {
            return toString().hashCode();
        }

        @Override
        public String toString() {
            String text = hole + (clockwise ? ":cw" : ":ccw") + (choices.isEmpty() ? "" : ":" + choices);
            return capture == 0 ? text : text + ":x" + capture;
        }
    }

    /** The player to move. */
    public final int turn;
    /** The moves since a stone last went into a Mancala. */
    public final int quiet;
    private final int[] cells;

    private Position(int[] cells, int turn, int quiet) {
        this.cells = cells;
        this.turn = turn;
        this.quiet = quiet;
    }

    /** The start of the game that a spec such as "cross-mancala:stones=4" names. */
    public static Position start(String spec) {
        int stones = Integer.parseInt(option(spec, "stones", "4"));
        int[] cells = new int[CELLS];
        for (int hole = 1; hole <= HOLES; hole++) {
            cells[cellOf(hole)] = stones;
        }
        return new Position(cells, 0, 0);
    }

    /**
     * Reads the holes arm by arm, the Mancalas N, W, S and E, the player to move, and any quiet moves.
     * For example: "4,4,4,4,4/4,4,4,4,4/4,4,4,4,4/4,4,4,4,4 0,0,0,0 1".
     */
    public static Position parse(String spec, String text) {
        String[] words = text.split(" ");
        String[] holes = words[0].split("[/,]");
        String[] mancalas = words[1].split(",");
        int[] cells = new int[CELLS];
        for (int hole = 1; hole <= HOLES; hole++) {
            cells[cellOf(hole)] = Integer.parseInt(holes[hole - 1]);
        }
        for (int arm = 0; arm < MANCALAS.length; arm++) {
            cells[MANCALAS[arm]] = Integer.parseInt(mancalas[arm]);
        }
        int quiet = words.length > 3 ? Integer.parseInt(words[3]) : 0;
        return new Position(cells, Integer.parseInt(words[2]) - 1, quiet);
    }

    public boolean isOver() {
        return quiet >= QUIET_LIMIT || inHoles(0) == 0 || inHoles(1) == 0;
    }

    /** Whether a die is rolled next, which never happens in this game. */
    public boolean isChance() {
        return false;
    }

    /** The moves of the player to move; none once the game is over. */
    public List<Move> legalMoves() {
        List<Move> moves = new ArrayList<>();
        if (isOver()) {
            return moves;
        }
        for (int hole = 1; hole <= HOLES; hole++) {
            if (owner(cellOf(hole)) == turn && stones(hole) > 0) {
                addChoices(new Move(hole, true, "", 0), cellOf(hole), stones(hole), moves);
                addChoices(new Move(hole, false, "", 0), cellOf(hole), stones(hole), moves);
            }
        }
        return moves;
    }

    /** The position after a legal move. */
    public Position play(Move move) {
        int[] next = cells.clone();
        int last = sow(move, next);
        if (move.capture != 0) {
            next[MANCALAS[last / ARM]] += next[cellOf(move.capture)];
            next[cellOf(move.capture)] = 0;
        }
        boolean again = isMancala(last) && owner(last) == turn;
        boolean scored = next[MANCALAS[turn]] + next[MANCALAS[turn + 2]] > inMancalas(turn);
        return new Position(next, again ? turn : 1 - turn, scored ? 0 : quiet + 1);
    }

    /** The stones in a player's Mancalas and holes. */
    public double score(int player) {
        return inMancalas(player) + inHoles(player);
    }

    /** A player's place once the game is over: 1 for a win or a draw, 2 for a loss. */
    public int rank(int player) {
        return score(player) < score(1 - player) ? 2 : 1;
    }

    /** The stones in a hole, from 1. */
    public int stones(int hole) {
        return cells[cellOf(hole)];
    }

    public int inMancalas(int player) {
        return cells[MANCALAS[player]] + cells[MANCALAS[player + 2]];
    }

    public int inHoles(int player) {
        int sum = 0;
        for (int hole = 1; hole <= HOLES; hole++) {
            if (owner(cellOf(hole)) == player) {
                sum += stones(hole);
            }
        }
        return sum;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int hole = 1; hole <= HOLES; hole++) {
            text.append(stones(hole)).append(hole == HOLES ? " " : hole % 5 == 0 ? "/" : ",");
        }
        for (int arm = 0; arm < MANCALAS.length; arm++) {
            text.append(arm == 0 ? "" : ",").append(cells[MANCALAS[arm]]);
        }
        return text + " " + (turn + 1) + (quiet > 0 ? " " + quiet : "");
    }

    /** Adds every way to finish a move that has reached the cell {@code at} with {@code hand} stones left. */
    private void addChoices(Move move, int at, int hand, List<Move> moves) {
        for (; hand > 0; hand--) {
            at = nextCell(at, move.clockwise);
            if (isMancala(at) && owner(at) != turn) {
                addChoices(move.then('s'), at, hand, moves);
                addChoices(move.then('r'), at, hand - 1, moves);
                return;
            }
        }
        addCaptures(move, moves);
    }

    /** Adds the move with each capture that it can make, or alone if there is none. */
    private void addCaptures(Move move, List<Move> moves) {
        int[] sown = cells.clone();
        int last = sow(move, sown);
        int before = moves.size();
        if (!isMancala(last) && owner(last) == turn && sown[last] == 1) {
            for (int hole : NEIGHBOURS[holeAt(last) - 1]) {
                if (sown[cellOf(hole)] > 0) {
                    moves.add(new Move(move.hole, move.clockwise, move.choices, hole));
                }
            }
        }
        if (moves.size() == before) {
            moves.add(move);
        }
    }

    /** Sows in {@code ring}, without capturing, and gives the cell of the last stone. */
    private int sow(Move move, int[] ring) {
        int at = cellOf(move.hole);
        int hand = ring[at];
        int met = 0;
        ring[at] = 0;
        while (hand > 0) {
            at = nextCell(at, move.clockwise);
            boolean opposing = isMancala(at) && owner(at) != turn;
            if (opposing && move.choices.charAt(met++) == 's') {
                continue;
            }
            ring[at]++;
            hand--;
            if (opposing) {
                // A raid takes up to two stones to the next Mancala clockwise.
                int taken = Math.min(ring[at], 2);
                ring[at] -= taken;
                ring[(at + CELLS - ARM) % CELLS] += taken;
            }
        }
        return at;
    }

    /** A Mancala comes before holes 4, 9, 14 and 19. */
    private static int cellOf(int hole) {
        return hole - 1 + (hole + 1) / 5;
    }

    private static int holeAt(int cell) {
        return cell + 1 - (cell + 2) / ARM;
    }

    private static int owner(int cell) {
        return cell / ARM % 2;
    }

    private static boolean isMancala(int cell) {
        return cell == MANCALAS[cell / ARM];
    }

    private static int nextCell(int cell, boolean clockwise) {
        return (cell + (clockwise ? CELLS - 1 : 1)) % CELLS;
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
}
