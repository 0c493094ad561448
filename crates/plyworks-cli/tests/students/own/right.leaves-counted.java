import java.util.Scanner;

public class Main {
    static int leaves, me, chosen;

    static int search(int[] b, int turn, int depth, int alpha, int beta) {
        int[] left = new int[2];
        for (int i = 0; i < 6; i++) { left[0] += b[i]; left[1] += b[7 + i]; }
        int lead = b[7 * me + 6] - b[7 * (1 - me) + 6];
        if (left[0] == 0 || left[1] == 0) { leaves++; return 100 * (lead + left[me] - left[1 - me]); }
        if (depth == 0) { leaves++; return lead; }
        int best = turn == me ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        for (int pit = 0; pit < 6; pit++) {
            int at = 7 * turn + pit;
            if (b[at] == 0) continue;
            int[] c = b.clone();
            int stones = c[at];
            for (c[at] = 0; stones > 0; stones--) {
                do at = (at + 1) % 14; while (at == 7 * (1 - turn) + 6);
                c[at]++;
            }
            boolean store = at % 7 == 6;
            if (!store && at / 7 == turn && c[at] == 1 && c[12 - at] > 0) {
                c[7 * turn + 6] += c[12 - at] + 1;
                c[at] = c[12 - at] = 0;
            }
            int v = search(c, store ? turn : 1 - turn, depth - 1, alpha, beta);
            if (turn == me) {
                if (v > best) { best = v; if (depth == 4) chosen = pit + 1; }
                if (best > beta) return best;
                alpha = Math.max(alpha, best);
            } else {
                best = Math.min(best, v);
                if (best < alpha) return best;
                beta = Math.min(beta, best);
            }
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in).useDelimiter("\\D+");
        for (int n = 1; in.hasNextInt(); n++) {
            int[] b = new int[14];
            for (int place : new int[] {0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 6, 13}) b[place] = in.nextInt();
            me = in.nextInt() - 1;
            leaves = 0;
            int value = search(b, me, 4, Integer.MIN_VALUE, Integer.MAX_VALUE);
            System.out.println("position " + n + "\nmove = " + chosen + "\nvalue = " + value + "\nnodes = " + leaves);
        }
    }
}
