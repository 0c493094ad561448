// The rules of Cross Mancala.
//
//             [N]
//            4   3             The first player owns the north and south arms, the second the west and east.
//            5   2             A move sows one hole either way round the outline. At each opposing Mancala
//    8   7   6   1  20  19     the mover skips it or raids it. A last stone in one's own Mancala earns
// [W]                     [E]  another move, so turns do not always alternate. A last stone in an empty hole
//    9  10  11  16  17  18     of one's own captures a neighbour.
//           12  15
//           13  14             Players are counted from 0 here, and from 1 in a position's text.
//             [S]

#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

inline const std::string GAME = "cross-mancala";

// The pieces of `text` between any of the `separators`.
inline std::vector<std::string> split(const std::string& text, const std::string& separators) {
    std::vector<std::string> pieces(1);
    for (char letter : text) {
        if (separators.find(letter) == std::string::npos) {
            pieces.back() += letter;
        } else {
            pieces.emplace_back();
        }
    }
    return pieces;
}

// The value of an option in a spec, or `otherwise` if it is not there.
inline std::string option(const std::string& spec, const std::string& key, const std::string& otherwise) {
    for (const std::string& setting : split(spec, ":,")) {
        if (setting.rfind(key + "=", 0) == 0) return setting.substr(key.size() + 1);
    }
    return otherwise;
}

constexpr int HOLES = 20;
// The board is a ring of cells, counter-clockwise: holes 1 2 3, N, holes 4 5, then the other three arms alike.
constexpr int CELLS = 24;
constexpr int ARM = 6;
constexpr int MANCALAS[] = {3, 9, 15, 21};
// The game ends after this many moves in a row that put no stone in a Mancala.
constexpr int QUIET_LIMIT = 100;
// The holes beside each hole, from hole 1.
inline const std::vector<int> NEIGHBOURS[HOLES] = {
    {2, 6, 16, 20},  {1, 3, 5},    {2, 4},   {3, 5},   {2, 4, 6},
    {1, 5, 7, 11},   {6, 8, 10},   {7, 9},   {8, 10},  {7, 9, 11},
    {6, 10, 12, 16}, {11, 13, 15}, {12, 14}, {13, 15}, {12, 14, 16},
    {1, 11, 15, 17}, {16, 18, 20}, {17, 19}, {18, 20}, {1, 17, 19},
};

// A Mancala comes before holes 4, 9, 14 and 19.
inline int cell_of(int hole) { return hole - 1 + (hole + 1) / 5; }
inline int hole_at(int cell) { return cell + 1 - (cell + 2) / ARM; }
inline int owner(int cell) { return cell / ARM % 2; }
inline bool is_mancala(int cell) { return cell == MANCALAS[cell / ARM]; }
inline int next_cell(int cell, bool clockwise) { return (cell + (clockwise ? CELLS - 1 : 1)) % CELLS; }

struct Move {
    int hole;
    bool clockwise;
    std::string choices;  // For each opposing Mancala on the way, 's' to skip it or 'r' to raid it.
    int capture;          // The hole that is captured, or 0.

    bool operator==(const Move& other) const {
        return hole == other.hole && clockwise == other.clockwise && choices == other.choices &&
               capture == other.capture;
    }

    std::string text() const {
        std::string line = std::to_string(hole) + (clockwise ? ":cw" : ":ccw");
        if (!choices.empty()) line += ":" + choices;
        return capture == 0 ? line : line + ":x" + std::to_string(capture);
    }
};

class Position {
public:
    std::array<int, CELLS> cells{};  // The stones in each cell of the ring.
    int turn = 0;                    // The player to move.
    int quiet = 0;                   // The moves since a stone last went into a Mancala.

    // The start of the game that a spec such as "cross-mancala:stones=4" names.
    static Position start(const std::string& spec) {
        Position position;
        position.cells.fill(std::stoi(option(spec, "stones", "4")));
        for (int mancala : MANCALAS) position.cells[mancala] = 0;
        return position;
    }

    // Reads the holes arm by arm, the Mancalas N, W, S and E, the player to move, and any quiet moves.
    // For example: "4,4,4,4,4/4,4,4,4,4/4,4,4,4,4/4,4,4,4,4 0,0,0,0 1".
    static Position parse([[maybe_unused]] const std::string& spec, const std::string& text) {
        const std::vector<std::string> numbers = split(text, " /,");
        Position position;
        std::size_t next = 0;
        for (int hole = 1; hole <= HOLES; hole++) position.cells[cell_of(hole)] = std::stoi(numbers.at(next++));
        for (int mancala : MANCALAS) position.cells[mancala] = std::stoi(numbers.at(next++));
        position.turn = std::stoi(numbers.at(next++)) - 1;
        if (next < numbers.size()) position.quiet = std::stoi(numbers[next]);
        return position;
    }

    bool is_over() const { return quiet >= QUIET_LIMIT || in_holes(0) == 0 || in_holes(1) == 0; }

    // Whether a die is rolled next, which never happens in this game.
    bool is_chance() const { return false; }

    // The moves of the player to move; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves;
        if (is_over()) return moves;
        for (int hole = 1; hole <= HOLES; hole++) {
            if (owner(cell_of(hole)) != turn || stones(hole) == 0) continue;
            for (bool clockwise : {true, false}) {
                add_choices({hole, clockwise, "", 0}, cell_of(hole), stones(hole), moves);
            }
        }
        return moves;
    }

    // The position after a legal move.
    Position play(const Move& move) const {
        Position next = *this;
        const int last = next.sow(move);
        if (move.capture != 0) {
            next.cells[MANCALAS[last / ARM]] += next.stones(move.capture);
            next.cells[cell_of(move.capture)] = 0;
        }
        const bool again = is_mancala(last) && owner(last) == turn;
        next.turn = again ? turn : 1 - turn;
        next.quiet = next.in_mancalas(turn) > in_mancalas(turn) ? 0 : quiet + 1;
        return next;
    }

    // The stones in a player's Mancalas and holes.
    double score(int player) const { return in_mancalas(player) + in_holes(player); }

    // A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    int rank(int player) const { return score(player) < score(1 - player) ? 2 : 1; }

    // The stones in a hole, from 1.
    int stones(int hole) const { return cells[cell_of(hole)]; }

    int in_mancalas(int player) const { return cells[MANCALAS[player]] + cells[MANCALAS[player + 2]]; }

    int in_holes(int player) const {
        int sum = 0;
        for (int hole = 1; hole <= HOLES; hole++) {
            if (owner(cell_of(hole)) == player) sum += stones(hole);
        }
        return sum;
    }

    std::string text() const {
        std::string line;
        for (int hole = 1; hole <= HOLES; hole++) line += std::to_string(stones(hole)) + (hole % 5 ? "," : "/");
        line.back() = ' ';
        for (int mancala : MANCALAS) line += std::to_string(cells[mancala]) + ",";
        line.back() = ' ';
        return line + std::to_string(turn + 1) + (quiet > 0 ? " " + std::to_string(quiet) : "");
    }

private:
    // Adds every way to finish a move that has reached the cell `at` with `hand` stones left.
    void add_choices(const Move& move, int at, int hand, std::vector<Move>& moves) const {
        for (; hand > 0; hand--) {
            at = next_cell(at, move.clockwise);
            if (is_mancala(at) && owner(at) != turn) {
                add_choices({move.hole, move.clockwise, move.choices + 's', 0}, at, hand, moves);
                add_choices({move.hole, move.clockwise, move.choices + 'r', 0}, at, hand - 1, moves);
                return;
            }
        }
        add_captures(move, moves);
    }

    // Adds the move with each capture that it can make, or alone if there is none.
    void add_captures(const Move& move, std::vector<Move>& moves) const {
        Position sown = *this;
        const int last = sown.sow(move);
        const std::size_t before = moves.size();
        if (!is_mancala(last) && owner(last) == turn && sown.cells[last] == 1) {
            for (int hole : NEIGHBOURS[hole_at(last) - 1]) {
                if (sown.stones(hole) > 0) moves.push_back({move.hole, move.clockwise, move.choices, hole});
            }
        }
        if (moves.size() == before) moves.push_back(move);
    }

    // Sows without capturing, and gives the cell of the last stone.
    int sow(const Move& move) {
        int at = cell_of(move.hole), hand = cells[at], met = 0;
        cells[at] = 0;
        while (hand > 0) {
            at = next_cell(at, move.clockwise);
            const bool opposing = is_mancala(at) && owner(at) != turn;
            if (opposing && move.choices[met++] == 's') continue;
            cells[at]++;
            hand--;
            if (opposing) {
                // A raid takes up to two stones to the next Mancala clockwise.
                const int taken = std::min(cells[at], 2);
                cells[at] -= taken;
                cells[(at + CELLS - ARM) % CELLS] += taken;
            }
        }
        return at;
    }
};
