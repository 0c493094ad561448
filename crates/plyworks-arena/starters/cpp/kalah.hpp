// The rules of Kalah.
//
// A move sows the stones of one pit towards and through the mover's store. A last stone in that store earns
// another move, so turns do not always alternate. Players are counted from 0 here, and from 1 in a position's
// text.

#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

inline const std::string GAME = "kalah";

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

// What a last stone in an empty pit of one's own takes.
enum class Capture {
    Standard,  // Itself and the stones opposite, if there are any.
    Empty,     // Itself and the stones opposite, even if there are none.
    Opposite,  // Only the stones opposite.
};

struct Rules {
    int pits;
    int stones;
    Capture capture = Capture::Standard;
    bool swap;      // Whether the second player may answer the first sowing by changing sides.
    bool majority;  // Whether a store with more than half of the stones ends the game.

    static Rules parse(const std::string& spec) {
        Rules rules;
        rules.pits = std::stoi(option(spec, "pits", "6"));
        rules.stones = std::stoi(option(spec, "stones", "4"));
        if (option(spec, "capture", "standard") == "empty") rules.capture = Capture::Empty;
        if (option(spec, "capture", "standard") == "opposite") rules.capture = Capture::Opposite;
        rules.swap = option(spec, "swap", "false") == "true";
        rules.majority = option(spec, "end", "row") == "majority";
        return rules;
    }

    // The cell of a player's pit, from 1.
    int cell(int player, int pit) const { return player * (pits + 1) + pit - 1; }

    // The cell of a player's store, which follows their pits.
    int store(int player) const { return cell(player, pits + 1); }
};

struct Move {
    int pit;  // From 1, the farthest from the store; 0 for the swap.

    bool operator==(const Move& other) const { return pit == other.pit; }

    std::string text() const { return pit == 0 ? "swap" : std::to_string(pit); }
};

constexpr Move SWAP{0};

// With the swap rule, the first two moves are special.
enum class Phase { Opening, Swap, Normal };

class Position {
public:
    Rules rules{};
    // In sowing order: the first player's pits and store, then the second's. There is room for twelve pits.
    std::array<int, 26> cells{};
    int turn = 0;  // The player to move.
    Phase phase = Phase::Normal;

    // The start of the game that a spec such as "kalah:pits=6,stones=4" names.
    static Position start(const std::string& spec) {
        Position position;
        const Rules rules = position.rules = Rules::parse(spec);
        for (int player : {0, 1}) {
            std::fill_n(&position.cells[rules.cell(player, 1)], rules.pits, rules.stones);
        }
        if (rules.swap) position.phase = Phase::Opening;
        return position;
    }

    // Reads a text such as "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1": both rows, the stores and the player to move.
    static Position parse(const std::string& spec, const std::string& text) {
        const std::vector<std::string> words = split(text, " /-");
        Position position;
        position.rules = Rules::parse(spec);
        int cell = 0;
        for (int player : {0, 1}) {
            for (const std::string& stones : split(words.at(player), ",")) {
                position.cells.at(cell++) = std::stoi(stones);
            }
            position.cells.at(cell++) = std::stoi(words.at(2 + player));
        }
        position.turn = std::stoi(words.at(4)) - 1;
        if (words.back() == "opening") position.phase = Phase::Opening;
        if (words.back() == "swap") position.phase = Phase::Swap;
        position.sweep_if_over();
        return position;
    }

    bool is_over() const {
        if (rules.majority && std::max(score(0), score(1)) > rules.pits * rules.stones) return true;
        return in_row(0) == 0 || in_row(1) == 0;
    }

    // Whether a die is rolled next, which never happens in this game.
    bool is_chance() const { return false; }

    // The moves of the player to move; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves;
        for (int pit = 1; pit <= rules.pits; pit++) {
            if (stones(turn, pit) > 0) moves.push_back({pit});
        }
        if (phase == Phase::Swap) moves.push_back(SWAP);
        return moves;
    }

    // The position after a legal move.
    Position play(const Move& move) const {
        Position next = *this;
        next.turn = 1 - turn;
        next.phase = phase == Phase::Opening ? Phase::Swap : Phase::Normal;
        const int ring = 2 * (rules.pits + 1);
        if (move == SWAP) {
            std::rotate(next.cells.begin(), next.cells.begin() + ring / 2, next.cells.begin() + ring);
            return next;
        }

        const int store = rules.store(turn);
        int at = rules.cell(turn, move.pit);
        int hand = cells[at];
        next.cells[at] = 0;
        while (hand > 0) {
            at = (at + 1) % ring;
            if (at != rules.store(1 - turn)) {
                next.cells[at]++;
                hand--;
            }
        }

        // A last stone in an empty pit of one's own captures.
        if (rules.cell(turn, 1) <= at && at < store && next.cells[at] == 1) {
            const int opposite = 2 * rules.pits - at;
            if (next.cells[opposite] > 0 || rules.capture == Capture::Empty) {
                next.take(opposite, store);
                if (rules.capture != Capture::Opposite) next.take(at, store);
            }
        }

        if (at == store && phase != Phase::Opening) next.turn = turn;
        next.sweep_if_over();
        return next;
    }

    // The stones in a player's store. At the end, that includes those left in their row.
    double score(int player) const { return cells[rules.store(player)]; }

    // A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    int rank(int player) const { return score(player) < score(1 - player) ? 2 : 1; }

    // The stones in a player's pit, from 1.
    int stones(int player, int pit) const { return cells[rules.cell(player, pit)]; }

    // The stones in all of a player's pits.
    int in_row(int player) const {
        int sum = 0;
        for (int pit = 1; pit <= rules.pits; pit++) sum += stones(player, pit);
        return sum;
    }

    std::string text() const {
        std::string line;
        for (int player : {0, 1}) {
            for (int pit = 1; pit <= rules.pits; pit++) line += std::to_string(stones(player, pit)) + ",";
            line.back() = player == 0 ? '/' : ' ';
        }
        line += std::to_string(cells[rules.store(0)]) + "-" + std::to_string(cells[rules.store(1)]);
        line += " " + std::to_string(turn + 1);
        return line + (phase == Phase::Opening ? " opening" : phase == Phase::Swap ? " swap" : "");
    }

private:
    void take(int cell, int store) {
        cells[store] += cells[cell];
        cells[cell] = 0;
    }

    // At the end, each row goes to its owner's store.
    void sweep_if_over() {
        if (!is_over()) return;
        for (int player : {0, 1}) {
            for (int pit = 1; pit <= rules.pits; pit++) take(rules.cell(player, pit), rules.store(player));
        }
        phase = Phase::Normal;
    }
};
