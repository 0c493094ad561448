// The rules of Gomoku.
//
// Black and white take turns to place a stone, and five in a row win. Players are counted from 0 here, and
// from 1 in a position's text.

#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

inline const std::string GAME = "gomoku";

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

constexpr int BLACK = 0, WHITE = 1, EMPTY = -1, OFF_BOARD = -2;
constexpr int NOBODY = -1;

struct Direction {
    int right;
    int up;
};

constexpr Direction DIRECTIONS[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

enum class Rule {
    Freestyle,  // Five or more win.
    Standard,   // Exactly five win.
    Renju,      // White wins with five or more. Black needs exactly five, and has forbidden points.
};

// A point of the board. Both numbers count from 0, so "h8" is {7, 7}.
struct Move {
    int column;
    int row;

    bool operator==(const Move& other) const { return column == other.column && row == other.row; }

    Move along(Direction direction, int steps) const {
        return {column + direction.right * steps, row + direction.up * steps};
    }

    std::string text() const { return static_cast<char>('a' + column) + std::to_string(row + 1); }
};

class Position {
public:
    int size = 0;
    Rule rule = Rule::Freestyle;
    std::vector<int> board;  // Column by column: BLACK, WHITE or EMPTY.
    int turn = BLACK;        // The player to move.
    int winner = NOBODY;

    // The start of the game that a spec such as "gomoku:size=15,rule=renju" names.
    static Position start(const std::string& spec) {
        for (const char* word : {"caro", "rows", "opening", "pass"}) {
            if (spec.find(word) != std::string::npos) {
                throw std::invalid_argument("These rules lack caro, swap2, passes and rectangular boards");
            }
        }
        Position position;
        position.size = std::stoi(option(spec, "size", "15"));
        if (option(spec, "rule", "freestyle") == "standard") position.rule = Rule::Standard;
        if (option(spec, "rule", "freestyle") == "renju") position.rule = Rule::Renju;
        position.board.assign(position.size * position.size, EMPTY);
        return position;
    }

    // Reads a text such as "h8,i9/g7 2" or "-/- 1": black's stones, white's and the player to move.
    static Position parse(const std::string& spec, const std::string& text) {
        const std::vector<std::string> words = split(text, " /");
        Position position = start(spec);
        for (int player : {BLACK, WHITE}) {
            for (const std::string& name : split(words.at(player), ",")) {
                if (name == "-") continue;
                position = position.with_stone({name.at(0) - 'a', std::stoi(name.substr(1)) - 1}, player);
            }
        }
        position.turn = std::stoi(words.at(2)) - 1;
        const int last = 1 - position.turn;
        bool five = false;
        for (Move point : position.points(last)) five = five || position.makes_five(point, last);
        if (five || position.is_stuck()) position.winner = last;
        return position;
    }

    bool is_over() const { return winner != NOBODY || is_full(); }

    // Whether a die is rolled next, which never happens in this game.
    bool is_chance() const { return false; }

    // The moves of the player to move; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves;
        if (is_over()) return moves;
        for (Move point : points(EMPTY)) {
            if (!(is_restricted(turn) && is_forbidden(point))) moves.push_back(point);
        }
        return moves;
    }

    // The position after a legal move.
    Position play(const Move& move) const {
        Position next = with_stone(move, turn);
        if (makes_five(move, turn) || next.is_stuck()) next.winner = turn;
        return next;
    }

    // 1 for a win, 0 for a loss, and otherwise 0.5.
    double score(int player) const { return winner == NOBODY ? 0.5 : winner == player ? 1 : 0; }

    // A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    int rank(int player) const { return score(player) < score(1 - player) ? 2 : 1; }

    // BLACK, WHITE, EMPTY or OFF_BOARD.
    int stone(Move point) const {
        const bool on_board = point.column >= 0 && point.column < size && point.row >= 0 && point.row < size;
        return on_board ? board[point.column * size + point.row] : OFF_BOARD;
    }

    // The points that are BLACK, WHITE or EMPTY, by column and then by row.
    std::vector<Move> points(int wanted) const {
        std::vector<Move> found;
        for (int index = 0; index < size * size; index++) {
            if (board[index] == wanted) found.push_back({index / size, index % size});
        }
        return found;
    }

    // The length of the unbroken line that a player's stone on `point` is, or would be, part of.
    int run(Move point, Direction direction, int player) const {
        return reach(point, direction, -1, player) + 1 + reach(point, direction, 1, player);
    }

    // Whether a player's stone on `point` wins.
    bool makes_five(Move point, int player) const {
        const bool exact = rule == Rule::Standard || is_restricted(player);
        for (Direction direction : DIRECTIONS) {
            const int length = run(point, direction, player);
            if (length == 5 || (length > 5 && !exact)) return true;
        }
        return false;
    }

    std::string text() const {
        std::string lists[2];
        for (int player : {BLACK, WHITE}) {
            for (Move point : points(player)) lists[player] += (lists[player].empty() ? "" : ",") + point.text();
            if (lists[player].empty()) lists[player] = "-";
        }
        return lists[BLACK] + "/" + lists[WHITE] + " " + std::to_string(turn + 1);
    }

private:
    bool is_full() const { return std::find(board.begin(), board.end(), EMPTY) == board.end(); }

    // How many of a player's stones follow `point` without a gap, forwards (1) or backwards (-1).
    int reach(Move point, Direction direction, int sign, int player) const {
        int count = 0;
        while (stone(point.along(direction, sign * (count + 1))) == player) count++;
        return count;
    }

    Position with_stone(Move point, int player) const {
        Position next = *this;
        next.board.at(point.column * size + point.row) = player;
        next.turn = 1 - player;
        return next;
    }

    // The rest is renju's forbidden points.

    bool is_restricted(int player) const { return rule == Rule::Renju && player == BLACK; }

    // Black loses if every empty point is forbidden.
    bool is_stuck() const {
        if (!is_restricted(turn) || is_full()) return false;
        for (Move point : points(EMPTY)) {
            if (!is_forbidden(point)) return false;
        }
        return true;
    }

    // Whether black on this empty point makes no five, but six or more, two fours or two open threes.
    bool is_forbidden(Move point) const {
        // Each of those takes two black stones close by, which rules out most points quickly.
        int close = 0;
        for (Direction direction : DIRECTIONS) {
            for (int steps : {-2, -1, 1, 2}) close += stone(point.along(direction, steps)) == BLACK;
        }
        if (close < 2 || makes_five(point, BLACK)) return false;

        const Position after = with_stone(point, BLACK);
        int four_count = 0, three_count = 0;
        for (Direction direction : DIRECTIONS) {
            if (after.run(point, direction, BLACK) > 5) return true;
            four_count += after.fours(point, direction);
            three_count += after.has_three(point, direction);
        }
        return four_count >= 2 || three_count >= 2;
    }

    // The empty ends of black's line through `point` at which one more stone makes it exactly this long.
    std::vector<Move> extensions(Move point, Direction direction, int length) const {
        std::vector<Move> ends;
        for (int sign : {-1, 1}) {
            const Move end = point.along(direction, sign * (reach(point, direction, sign, BLACK) + 1));
            if (stone(end) == EMPTY && run(end, direction, BLACK) == length) ends.push_back(end);
        }
        return ends;
    }

    // A four is one stone short of five. Both ends of .XXXX. complete the same four, but X.XXX.X holds two.
    int fours(Move point, Direction direction) const {
        const int ways = static_cast<int>(extensions(point, direction, 5).size());
        return run(point, direction, BLACK) == 4 ? std::min(ways, 1) : ways;
    }

    // An open three can become .XXXX. by a move that is neither a five nor itself forbidden.
    bool has_three(Move point, Direction direction) const {
        for (Move end : extensions(point, direction, 4)) {
            const bool open = with_stone(end, BLACK).extensions(end, direction, 5).size() == 2;
            if (open && !makes_five(end, BLACK) && !is_forbidden(end)) return true;
        }
        return false;
    }
};
