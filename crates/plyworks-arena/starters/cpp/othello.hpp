// The rules of Othello.
//
// A disc must enclose a run of the opponent's discs, and turns over all that it encloses. A player with no such
// move passes, and the game ends when neither has one. Black is player 0 here, and white is player 1.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

inline const std::string GAME = "othello";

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

constexpr char DISCS[] = {'X', 'O'}, EMPTY = '.', OFF_BOARD = ' ';
constexpr int DIRECTIONS[][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};

// A square, or PASS. Both numbers count from 0 at the top left, so "d3" is {3, 2}.
struct Move {
    int column;
    int row;

    bool operator==(const Move& other) const { return column == other.column && row == other.row; }

    bool is_pass() const { return column < 0; }

    std::string text() const { return is_pass() ? "pass" : static_cast<char>('a' + column) + std::to_string(row + 1); }
};

constexpr Move PASS = {-1, -1};

class Position {
public:
    int size = 0;
    std::string board;  // Row by row: a player's letter in DISCS, or EMPTY.
    int turn = 0;       // The player to move.

    // The start of the game that a spec such as "othello:size=8" names.
    static Position start(const std::string& spec) {
        Position position;
        position.size = spec.find("size=") == std::string::npos ? 8 : std::stoi(split(spec, "=").at(1));
        const std::string margin((position.size / 2 - 1) * (position.size + 1), EMPTY);
        position.board = margin + "OX" + std::string(position.size - 2, EMPTY) + "XO" + margin;
        return position;
    }

    // Reads a text such as "..../.OX./.XO./.... X": the rows from the top, and the player to move.
    static Position parse(const std::string& spec, const std::string& text) {
        const std::vector<std::string> words = split(text, " ");
        Position position = start(spec);
        position.board.clear();
        for (const std::string& row : split(words.at(0), "/")) position.board += row;
        position.turn = words.at(1).at(0) == DISCS[0] ? 0 : 1;
        return position;
    }

    bool is_over() const { return placements(turn).empty() && placements(1 - turn).empty(); }

    // Whether a die is rolled next, which never happens in this game.
    bool is_chance() const { return false; }

    // The moves of the player to move; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves = placements(turn);
        if (moves.empty() && !is_over()) moves.push_back(PASS);
        return moves;
    }

    // The position after a legal move.
    Position play(const Move& move) const {
        Position next = *this;
        next.turn = 1 - turn;
        if (move.is_pass()) return next;
        next.board.at(move.row * size + move.column) = DISCS[turn];
        for (Move square : flips(move, turn)) next.board[square.row * size + square.column] = DISCS[turn];
        return next;
    }

    // A player's discs. At the end the winner also gets the empty squares, and in a draw each gets half.
    double score(int player) const {
        const int own = count(DISCS[player]), other = count(DISCS[1 - player]);
        if (own < other || !is_over()) return own;
        return own + (own > other ? count(EMPTY) : count(EMPTY) / 2);
    }

    // A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    int rank(int player) const { return score(player) < score(1 - player) ? 2 : 1; }

    // A player's letter in DISCS, EMPTY or OFF_BOARD.
    char disc(Move square) const {
        const bool on_board = square.column >= 0 && square.column < size && square.row >= 0 && square.row < size;
        return on_board ? board[square.row * size + square.column] : OFF_BOARD;
    }

    // The squares that a player could take, row by row.
    std::vector<Move> placements(int player) const {
        std::vector<Move> squares;
        for (int cell = 0; cell < size * size; cell++) {
            const Move square = {cell % size, cell / size};
            if (disc(square) == EMPTY && !flips(square, player).empty()) squares.push_back(square);
        }
        return squares;
    }

    // The discs that a player would turn over by taking `square`.
    std::vector<Move> flips(Move square, int player) const {
        std::vector<Move> flipped;
        for (const auto& [right, down] : DIRECTIONS) {
            std::vector<Move> run;
            Move next = {square.column + right, square.row + down};
            for (; disc(next) == DISCS[1 - player]; next = {next.column + right, next.row + down}) run.push_back(next);
            if (disc(next) == DISCS[player]) flipped.insert(flipped.end(), run.begin(), run.end());
        }
        return flipped;
    }

    std::string text() const {
        std::string text;
        for (int row = 0; row < size; row++) text += (row > 0 ? "/" : "") + board.substr(row * size, size);
        return text + " " + DISCS[turn];
    }

private:
    int count(char wanted) const { return static_cast<int>(std::count(board.begin(), board.end(), wanted)); }
};
