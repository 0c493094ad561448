import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * The rules of Kalah. A move sows the stones of one pit towards and through the mover's store. A last stone in
 * that store earns another move, so turns do not always alternate.
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Players are
 * counted from 0 here, and from 1 in the text.
 */
public final class Position {
    public static final String GAME = "kalah";

    /** What a last stone in an empty pit of one's own takes. */
    public enum Capture {
        /** Itself and the stones opposite, if there are any. */
        STANDARD,
        /** Itself and the stones opposite, even if there are none. */
        EMPTY,
        /** Only the stones opposite. */
        OPPOSITE
    }

    /** With the swap rule, the first two moves are special. */
    public enum Phase { OPENING, SWAP, NORMAL }

    public static final class Rules {
        public final int pits;
        public final int stones;
        public final Capture capture;
        /** Whether the second player may answer the first sowing by changing sides. */
        public final boolean swap;
        /** Whether a store with more than half of the stones ends the game. */
        public final boolean majority;

        private Rules(String spec) {
            pits = Integer.parseInt(option(spec, "pits", "6"));
            stones = Integer.parseInt(option(spec, "stones", "4"));
            capture = Capture.valueOf(option(spec, "capture", "standard").toUpperCase(Locale.ROOT));
            swap = option(spec, "swap", "false").equals("true");
            majority = option(spec, "end", "row").equals("majority");
        }

        /** The cell of a player's pit, from 1. */
        private int cell(int player, int pit) {
            return player * (pits + 1) + pit - 1;
        }

        /** The cell of a player's store, which follows their pits. */
        private int store(int player) {
            return cell(player, pits + 1);
        }
    }

    public static final class Move {
        public static final Move SWAP = new Move(0);

        /** From 1, the farthest from the store. */
        public final int pit;

        public Move(int pit) {
            this.pit = pit;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Move && other.hashCode() == hashCode();
        }

        /** No two moves share a code. */
        @Override
        public int hashCode() {
            return pit;
        }

        @Override
        public String toString() {
            return equals(SWAP) ? "swap" : Integer.toString(pit);
        }
    }

    public final Rules rules;
    /** The player to move. */
    public final int turn;
    public final Phase phase;
    /** In sowing order: the first player's pits and store, then the second's. */
    private final int[] cells;

    private Position(Rules rules, int[] cells, int turn, Phase phase) {
        this.rules = rules;
        this.cells = cells;
        this.turn = turn;
        this.phase = phase;
    }

    /** The start of the game that a spec such as "kalah:pits=6,stones=4" names. */
    public static Position start(String spec) {
        Rules rules = new Rules(spec);
        int[] cells = new int[2 * (rules.pits + 1)];
        Arrays.fill(cells, rules.stones);
        cells[rules.store(0)] = 0;
        cells[rules.store(1)] = 0;
        return new Position(rules, cells, 0, rules.swap ? Phase.OPENING : Phase.NORMAL);
    }

    /** Reads a text such as "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1": both rows, the stores and the player to move. */
    public static Position parse(String spec, String text) {
        String[] words = text.split("[ /-]");
        String[] counts = String.join(",", words[0], words[2], words[1], words[3]).split(",");
        int[] cells = Arrays.stream(counts).mapToInt(Integer::parseInt).toArray();
        Phase phase = words.length > 5 ? Phase.valueOf(words[5].toUpperCase(Locale.ROOT)) : Phase.NORMAL;
        return new Position(new Rules(spec), cells, Integer.parseInt(words[4]) - 1, phase).sweptIfOver();
    }

    public boolean isOver() {
        if (rules.majority && Math.max(score(0), score(1)) > rules.pits * rules.stones) {
            return true;
        }
        return inRow(0) == 0 || inRow(1) == 0;
    }

    /** Whether a die is rolled next, which never happens in this game. */
    public boolean isChance() {
        return false;
    }

    /** The moves of the player to move; none once the game is over. */
    public List<Move> legalMoves() {
        List<Move> moves = new ArrayList<>();
        for (int pit = 1; pit <= rules.pits; pit++) {
            if (stones(turn, pit) > 0) {
                moves.add(new Move(pit));
            }
        }
        if (phase == Phase.SWAP) {
            moves.add(Move.SWAP);
        }
        return moves;
    }

    /** The position after a legal move. */
    public Position play(Move move) {
        int[] next = cells.clone();
        if (move.equals(Move.SWAP)) {
            Arrays.setAll(next, cell -> cells[(cell + rules.pits + 1) % cells.length]);
            return new Position(rules, next, 0, Phase.NORMAL);
        }

        int store = rules.store(turn);
        int at = rules.cell(turn, move.pit);
        int hand = next[at];
        next[at] = 0;
        while (hand > 0) {
            at = (at + 1) % next.length;
            if (at != rules.store(1 - turn)) {
                next[at]++;
                hand--;
            }
        }

        // A last stone in an empty pit of one's own captures.
        if (rules.cell(turn, 1) <= at && at < store && next[at] == 1) {
            int opposite = 2 * rules.pits - at;
            if (next[opposite] > 0 || rules.capture == Capture.EMPTY) {
                next[store] += next[opposite];
                next[opposite] = 0;
                if (rules.capture != Capture.OPPOSITE) {
                    next[store]++;
                    next[at] = 0;
                }
            }
        }

        boolean opening = phase == Phase.OPENING;
        int nextTurn = at == store && !opening ? turn : 1 - turn;
        return new Position(rules, next, nextTurn, opening ? Phase.SWAP : Phase.NORMAL).sweptIfOver();
    }

    /** The stones in a player's store. At the end, that includes those left in their row. */
    public double score(int player) {
        return cells[rules.store(player)];
    }

    /** A player's place once the game is over: 1 for a win or a draw, 2 for a loss. */
    public int rank(int player) {
        return score(player) < score(1 - player) ? 2 : 1;
    }

    /** The stones in a player's pit, from 1. */
    public int stones(int player, int pit) {
        return cells[rules.cell(player, pit)];
    }

    /** The stones in all of a player's pits. */
    public int inRow(int player) {
        int sum = 0;
        for (int pit = 1; pit <= rules.pits; pit++) {
            sum += stones(player, pit);
        }
        return sum;
    }

    @Override
    public String toString() {
        StringJoiner rows = new StringJoiner("/");
        for (int player = 0; player < 2; player++) {
            StringJoiner row = new StringJoiner(",");
            for (int pit = 1; pit <= rules.pits; pit++) {
                row.add(Integer.toString(stones(player, pit)));
            }
            rows.merge(row);
        }
        String text = rows + " " + cells[rules.store(0)] + "-" + cells[rules.store(1)] + " " + (turn + 1);
        return phase == Phase.NORMAL ? text : text + " " + phase.name().toLowerCase(Locale.ROOT);
    }

    /** At the end, each row goes to its owner's store. */
    private Position sweptIfOver() {
        if (!isOver()) {
            return this;
        }
        int[] swept = new int[cells.length];
        for (int player = 0; player < 2; player++) {
            swept[rules.store(player)] = cells[rules.store(player)] + inRow(player);
        }
        return new Position(rules, swept, turn, Phase.NORMAL);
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
