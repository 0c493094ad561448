import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The rules of Chinese Checkers, for two to six players. A marble steps to an empty neighbour, or makes a chain
 * of hops, each over one marble. The first player to fill the opposite point of the star wins. Rows are lettered
 * from the top and holes numbered from the left, so "a1" is the northern tip. Here a hole is its index in
 * reading order.
 *
 * <p>A position never changes: {@code play} gives a new one. Its text can be the key of a map. Players are
 * counted from 0 here, and from 1 in the text.
 */
public final class Position {
    public static final String GAME = "chinese-checkers";

    public static final int HOLES = 121;
    public static final int MARBLES = 10;
    public static final int EMPTY = -1;
    public static final int OFF_BOARD = -1;
    private static final int[] ROW_LENGTHS = {1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
    private static final int[][] DIRECTIONS = {{2, 0}, {1, -1}, {-1, -1}, {-2, 0}, {-1, 1}, {1, 1}};
    public static final List<String> NAMES = new ArrayList<>();
    /** Each hole's place: half holes to the right of the centre, and rows below it. */
    public static final int[] X = new int[HOLES];
    public static final int[] Y = new int[HOLES];
    /** By hole and direction, the next hole, or OFF_BOARD. */
    public static final int[][] NEIGHBOURS = new int[HOLES][6];

    static {
        for (int row = 0; row < ROW_LENGTHS.length; row++) {
            for (int number = 1; number <= ROW_LENGTHS[row]; number++) {
                X[NAMES.size()] = 2 * number - 1 - ROW_LENGTHS[row];
                Y[NAMES.size()] = row - ROW_LENGTHS.length / 2;
                NAMES.add((char) ('a' + row) + Integer.toString(number));
            }
        }
        for (int hole = 0; hole < HOLES; hole++) {
            for (int way = 0; way < 6; way++) {
                NEIGHBOURS[hole][way] = holeAt(X[hole] + DIRECTIONS[way][0], Y[hole] + DIRECTIONS[way][1]);
            }
        }
    }

    /** The tips of the star's six points, clockwise from the north: a1, e13, m13, q1, m1 and e1. */
    public static final int[] TIPS = {0, 22, 110, 120, 98, 10};
    /** The ten holes of each point. */
    public static final int[][] POINTS = Arrays.stream(TIPS)
            .mapToObj(tip -> IntStream.range(0, HOLES).filter(hole -> steps(hole, tip) <= 3).toArray())
            .toArray(int[][]::new);
    /** For two to six players, the point on which each starts. */
    private static final int[][] HOMES = {{0, 3}, {0, 2, 4}, {0, 1, 3, 4}, {0, 1, 2, 3, 4}, {0, 1, 2, 3, 4, 5}};
    /** The steps to the tip, summed over a full point. */
    private static final int FULL_GOAL_STEPS = 20;

    public static final class Rules {
        public final int players;
        /** Whether a winner needs ten marbles of their own in the goal, or only one in a full goal. */
        public final boolean ownGoal;
        /** The game ends after this many moves by each player. */
        public final int rounds;

        private Rules(String spec) {
            players = Integer.parseInt(option(spec, "players", "2"));
            ownGoal = option(spec, "goal", "filled").equals("own");
            rounds = Integer.parseInt(option(spec, "rounds", "150"));
        }

        /** The point that a player starts on. */
        public int home(int player) {
            return HOMES[players - 2][player];
        }

        /** The point that a player aims for. */
        public int goal(int player) {
            return (home(player) + 3) % 6;
        }
    }

    public static final class Move {
        public static final Move PASS = new Move(0, 0);

        public final int start;
        public final int end;

        public Move(int start, int end) {
            this.start = start;
            this.end = end;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Move && other.hashCode() == hashCode();
        }

        /** No two moves share a code. */
        @Override
        public int hashCode() {
            return start * HOLES + end;
        }

        @Override
        public String toString() {
            return equals(PASS) ? "pass" : NAMES.get(start) + "-" + NAMES.get(end);
        }
    }

    public final Rules rules;
    /** The player to move. */
    public final int turn;
    /** The moves made so far. */
    public final int played;
    private final int[] board;

    private Position(Rules rules, int[] board, int turn, int played) {
        this.rules = rules;
        this.board = board;
        this.turn = turn;
        this.played = played;
    }

    /** The start of the game that a spec such as "chinese-checkers:players=3" names. */
    public static Position start(String spec) {
        Rules rules = new Rules(spec);
        int[] board = new int[HOLES];
        Arrays.fill(board, EMPTY);
        for (int player = 0; player < rules.players; player++) {
            for (int hole : POINTS[rules.home(player)]) {
                board[hole] = player;
            }
        }
        return new Position(rules, board, 0, 0);
    }

    /** Reads a text such as "a1,b1,../n1,n2,.. 1 12": each player's holes, the player to move and any moves made. */
    public static Position parse(String spec, String text) {
        String[] words = text.split(" ");
        String[] armies = words[0].split("/");
        int[] board = new int[HOLES];
        Arrays.fill(board, EMPTY);
        for (int player = 0; player < armies.length; player++) {
            for (String name : armies[player].split(",")) {
                board[NAMES.indexOf(name)] = player;
            }
        }
        int played = words.length > 2 ? Integer.parseInt(words[2]) : 0;
        return new Position(new Rules(spec), board, Integer.parseInt(words[1]) - 1, played);
    }

    public boolean isOver() {
        for (int player = 0; player < rules.players; player++) {
            if (hasWon(player)) {
                return true;
            }
        }
        return played >= rules.rounds * rules.players;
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
        for (int start : marbles(turn)) {
            ends(start).stream().forEach(end -> moves.add(new Move(start, end)));
        }
        if (moves.isEmpty()) {
            moves.add(Move.PASS);
        }
        return moves;
    }

    /** The position after a legal move. */
    public Position play(Move move) {
        int[] next = board.clone();
        next[move.start] = board[move.end];
        next[move.end] = board[move.start];
        return new Position(rules, next, (turn + 1) % rules.players, played + 1);
    }

    /** Minus the steps that a player's marbles still have to go. */
    public double score(int player) {
        int score = FULL_GOAL_STEPS;
        for (int hole : marbles(player)) {
            score -= steps(hole, TIPS[rules.goal(player)]);
        }
        return score;
    }

    /** A player's place once the game is over, from 1: any winner, then the others by score. Ties share one. */
    public int rank(int player) {
        int rank = 1;
        for (int other = 0; other < rules.players; other++) {
            if (!hasWon(player) && (hasWon(other) || score(other) > score(player))) {
                rank++;
            }
        }
        return rank;
    }

    /** The player whose marble is in a hole, or EMPTY. */
    public int owner(int hole) {
        return board[hole];
    }

    public int[] marbles(int player) {
        int[] holes = new int[MARBLES];
        int found = 0;
        for (int hole = 0; hole < HOLES; hole++) {
            if (board[hole] == player) {
                holes[found++] = hole;
            }
        }
        return holes;
    }

    public boolean hasWon(int player) {
        int own = 0;
        for (int hole : POINTS[rules.goal(player)]) {
            if (board[hole] == EMPTY) {
                return false;
            } else if (board[hole] == player) {
                own++;
            }
        }
        return own >= (rules.ownGoal ? MARBLES : 1);
    }

    /** The steps between two holes on an empty board. */
    public static int steps(int start, int end) {
        int across = Math.abs(X[start] - X[end]);
        int down = Math.abs(Y[start] - Y[end]);
        return Math.max(down, (across + down) / 2);
    }

    @Override
    public String toString() {
        StringJoiner armies = new StringJoiner("/");
        for (int player = 0; player < rules.players; player++) {
            StringJoiner army = new StringJoiner(",");
            for (int hole : marbles(player)) {
                army.add(NAMES.get(hole));
            }
            armies.merge(army);
        }
        return armies + " " + (turn + 1) + (played > 0 ? " " + played : "");
    }

    /** The holes that the marble in {@code start} can move to. */
    private BitSet ends(int start) {
        BitSet ends = new BitSet(HOLES);
        addHops(start, ends);
        for (int hole : NEIGHBOURS[start]) {
            if (hole != OFF_BOARD && board[hole] == EMPTY) {
                ends.set(hole);
            }
        }
        return ends;
    }

    private void addHops(int hole, BitSet ends) {
        for (int direction = 0; direction < 6; direction++) {
            int over = NEIGHBOURS[hole][direction];
            if (over != OFF_BOARD && board[over] != EMPTY) {
                int landing = NEIGHBOURS[over][direction];
                if (landing != OFF_BOARD && board[landing] == EMPTY && !ends.get(landing)) {
                    ends.set(landing);
                    addHops(landing, ends);
                }
            }
        }
    }

    private static int holeAt(int x, int y) {
        for (int hole = 0; hole < HOLES; hole++) {
            if (X[hole] == x && Y[hole] == y) {
                return hole;
            }
        }
        return OFF_BOARD;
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
