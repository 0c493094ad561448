// The rules of Connect Four.
//
// The players take turns to drop a disc into a column, and four in a row win. Players are counted from 0 here.
// Columns count from 0 on the left, and rows from 0 at the top.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

inline const std::string GAME = "connect-four";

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

constexpr char DISCS[] = {'X', 'O'}, EMPTY = '.', OFF_BOARD = ' ';
constexpr int NOBODY = -1;
constexpr int DIRECTIONS[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

// A column. It counts from 0, so "4" is {3}.
struct Move {
    int column;

    bool operator==(const Move& other) const { return column == other.column; }

    std::string text() const { return std::to_string(column + 1); }
};

class Position {
public:
    int columns = 0;
    int rows = 0;
    std::string board;  // Row by row: a player's letter in DISCS, or EMPTY.
    int turn = 0;       // The player to move.
    int winner = NOBODY;

    // The start of the game that a spec such as "connect-four:columns=7,rows=6" names.
    static Position start(const std::string& spec) {
        Position position;
        position.columns = std::stoi(option(spec, "columns", "7"));
        position.rows = std::stoi(option(spec, "rows", "6"));
        position.board.assign(position.columns * position.rows, EMPTY);
        return position;
    }

    // Reads a text such as "..../..../O.../XX..": the rows from the top.
    static Position parse(const std::string& spec, const std::string& text) {
        Position position = start(spec);
        position.board.clear();
        for (const std::string& row : split(text, "/")) position.board += row;
        const int cells = position.columns * position.rows;
        position.turn = (cells - std::count(text.begin(), text.end(), EMPTY)) % 2;
        for (int cell = 0; cell < cells; cell++) {
            if (position.is_in_four(cell % position.columns, cell / position.columns)) {
                position.winner = 1 - position.turn;
            }
        }
        return position;
    }

    bool is_over() const { return winner != NOBODY || board.find(EMPTY) == std::string::npos; }

    // Whether a die is rolled next, which never happens in this game.
    bool is_chance() const { return false; }

    // The moves of the player to move; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves;
        if (is_over()) return moves;
        for (int column = 0; column < columns; column++) {
            if (disc(column, 0) == EMPTY) moves.push_back({column});
        }
        return moves;
    }

    // The position after a legal move.
    Position play(const Move& move) const {
        const int row = reach(move.column, 0, 0, 1);
        Position next = *this;
        next.board.at(row * columns + move.column) = DISCS[turn];
        next.turn = 1 - turn;
        if (next.is_in_four(move.column, row)) next.winner = turn;
        return next;
    }

    // 1 for a win, 0 for a loss, and otherwise 0.5.
    double score(int player) const { return winner == NOBODY ? 0.5 : winner == player ? 1 : 0; }

    // A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    int rank(int player) const { return winner == 1 - player ? 2 : 1; }

    // A player's letter in DISCS, EMPTY or OFF_BOARD.
    char disc(int column, int row) const {
        const bool on_board = column >= 0 && column < columns && row >= 0 && row < rows;
        return on_board ? board[row * columns + column] : OFF_BOARD;
    }

    // Whether a cell of the board holds one of four discs in a row.
    bool is_in_four(int column, int row) const {
        if (disc(column, row) == EMPTY) return false;
        for (const auto& [right, down] : DIRECTIONS) {
            if (reach(column, row, -right, -down) + 1 + reach(column, row, right, down) >= 4) return true;
        }
        return false;
    }

    std::string text() const {
        std::string text;
        for (int row = 0; row < rows; row++) text += (row > 0 ? "/" : "") + board.substr(row * columns, columns);
        return text;
    }

private:
    // How many cells that hold the same follow a cell of the board without a gap.
    int reach(int column, int row, int right, int down) const {
        int steps = 1;
        while (disc(column + right * steps, row + down * steps) == disc(column, row)) steps++;
        return steps - 1;
    }
};
