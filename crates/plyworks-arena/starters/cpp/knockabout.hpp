// The rules of Knockabout.
//
// A die slides as many steps as it shows. A die that it hits travels on in its place, and the last die hit is
// rolled again. The outer ring of the board is the gutter, and a player with five dice in it loses. A roll is
// a move of its own, made by chance: see `is_chance`.
//
// Rows are lettered from the top and cells numbered from the left, so "g7" is the centre. Here a cell is its
// index in reading order. Players are counted from 0 here, and from 1 in a position's text.

#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

inline const std::string GAME = "knockabout";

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

inline const std::string START =
    "1:d5=d4/1,e4=d6/2,f3=d8/3,f6=d4/1,g5=d6/2,h3=d8/3,h6=d4/1,i4=d6/2,j5=d4/1 "
    "2:d6=d4/1,e8=d6/2,f7=d4/1,f10=d8/3,g9=d6/2,h7=d4/1,h10=d8/3,i8=d6/2,j6=d4/1 1";
constexpr int LOSING_DICE = 5;
// This many moves in a row with no die entering the gutter are a draw.
constexpr int QUIET_LIMIT = 200;

constexpr int CELLS = 127, ROWS = 13;
constexpr int NOBODY = -1, OFF_BOARD = -1;
constexpr int ROW_LENGTHS[ROWS] = {7, 8, 9, 10, 11, 12, 13, 12, 11, 10, 9, 8, 7};
constexpr const char* DIRECTION_NAMES[6] = {"e", "ne", "nw", "w", "sw", "se"};
constexpr int DIRECTIONS[6][2] = {{2, 0}, {1, -1}, {-1, -1}, {-2, 0}, {-1, 1}, {1, 1}};

// The names and the geometry of the cells.
struct Grid {
    std::array<std::string, CELLS> names;
    std::array<int, CELLS> x, y;  // Half cells to the right of the centre, and rows below it.
    std::array<std::array<int, 6>, CELLS> neighbours;  // By cell and direction, the next cell or OFF_BOARD.
    std::array<bool, CELLS> in_gutter;

    Grid() {
        for (int row = 0, cell = 0; row < ROWS; row++) {
            for (int number = 1; number <= ROW_LENGTHS[row]; number++, cell++) {
                names[cell] = static_cast<char>('a' + row) + std::to_string(number);
                x[cell] = 2 * number - 1 - ROW_LENGTHS[row];
                y[cell] = row - ROWS / 2;
            }
        }
        for (int cell = 0; cell < CELLS; cell++) {
            for (int way = 0; way < 6; way++) {
                neighbours[cell][way] = at(x[cell] + DIRECTIONS[way][0], y[cell] + DIRECTIONS[way][1]);
            }
            in_gutter[cell] = std::count(neighbours[cell].begin(), neighbours[cell].end(), OFF_BOARD) > 0;
        }
    }

    int at(int across, int down) const {
        for (int cell = 0; cell < CELLS; cell++) {
            if (x[cell] == across && y[cell] == down) return cell;
        }
        return OFF_BOARD;
    }

    int find(const std::string& name) const {
        return static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
    }

    // A die in the gutter can only move along it.
    bool can_go(int cell, int direction) const {
        const int ahead = neighbours[cell][direction];
        return !in_gutter[cell] || (ahead != OFF_BOARD && in_gutter[ahead]);
    }
};

inline const Grid GRID;

struct Die {
    int owner = NOBODY;  // NOBODY in an empty cell.
    int sides = 0;
    int face = 0;  // 0 while it awaits its roll.
};

// The slide of the die in `cell`, or, if `roll` is not 0, the face that a roll shows.
struct Move {
    int cell;
    int direction;
    int roll;

    bool operator==(const Move& other) const {
        return cell == other.cell && direction == other.direction && roll == other.roll;
    }

    std::string text() const {
        return roll != 0 ? "=" + std::to_string(roll) : GRID.names[cell] + ":" + DIRECTION_NAMES[direction];
    }
};

class Position {
public:
    std::array<Die, CELLS> board;
    int turn = 0;             // The player to move; during a roll, the one who moves after it.
    int quiet = 0;            // The moves since a die last entered the gutter.
    int rolling = OFF_BOARD;  // The cell of the die that awaits its roll.

    // The start of the game, which has no options.
    static Position start(const std::string& spec) { return parse(spec, START); }

    // Reads a text such as START: each player's dice, the player to move and any quiet moves.
    // "g7=d6/2" is a six-sided die in g7 that shows 2, and "g7=d6/?" one that awaits its roll.
    static Position parse([[maybe_unused]] const std::string& spec, const std::string& text) {
        const std::vector<std::string> words = split(text, " ");
        Position position;
        for (int owner : {0, 1}) {
            for (const std::string& die : split(words.at(owner).substr(2), ",")) {
                const std::vector<std::string> parts = split(die, "=/");
                const int cell = GRID.find(parts[0]), face = parts.at(2) == "?" ? 0 : std::stoi(parts[2]);
                position.board.at(cell) = {owner, std::stoi(parts[1].substr(1)), face};
                if (face == 0) position.rolling = cell;
            }
        }
        position.turn = std::stoi(words.at(2)) - 1;
        if (words.size() > 3) position.quiet = std::stoi(words[3]);
        return position;
    }

    bool is_over() const { return quiet >= QUIET_LIMIT || std::max(lost_dice(0), lost_dice(1)) >= LOSING_DICE; }

    // Whether a die is rolled next. The legal moves are then its faces, which are equally likely.
    bool is_chance() const { return rolling != OFF_BOARD; }

    // The moves of the player to move, or the rolls; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves;
        if (is_chance()) {
            for (int face = 1; face <= board[rolling].sides; face++) moves.push_back({0, 0, face});
        } else if (!is_over()) {
            for (int cell : dice(turn)) {
                for (int direction = 0; direction < 6; direction++) {
                    if (GRID.can_go(cell, direction)) moves.push_back({cell, direction, 0});
                }
            }
        }
        return moves;
    }

    // The position after a legal move or roll.
    Position play(const Move& move) const {
        Position next = *this;
        if (is_chance()) {
            next.board[rolling].face = move.roll;
            next.rolling = OFF_BOARD;
            return next;
        }

        int at = move.cell, direction = move.direction, steps = board[at].face;
        bool hit = false, fell = false;
        // A slide from the field ends at the gutter, and one in the gutter follows it round the corners.
        while (steps > 0 && (GRID.in_gutter[move.cell] || !GRID.in_gutter[at])) {
            if (!GRID.can_go(at, direction)) {
                const int left = (direction + 1) % 6, right = (direction + 5) % 6;
                direction = GRID.can_go(at, left) ? left : right;
            }
            const int ahead = GRID.neighbours[at][direction];
            if (next.board[ahead].owner != NOBODY) {
                hit = true;  // The die ahead travels on, which uses no step.
            } else {
                std::swap(next.board[at], next.board[ahead]);
                steps--;
                fell = GRID.in_gutter[ahead] && !GRID.in_gutter[at];
            }
            at = ahead;
        }

        next.turn = 1 - turn;
        next.quiet = fell ? 0 : quiet + 1;
        if (hit && !next.is_over()) {
            next.board[at].face = 0;
            next.rolling = at;
        }
        return next;
    }

    // 1 for a win, 0 for a loss, and otherwise 0.5.
    double score(int player) const {
        if (lost_dice(player) >= LOSING_DICE) return 0;
        return lost_dice(1 - player) >= LOSING_DICE ? 1 : 0.5;
    }

    // A player's place once the game is over: 1 for a win or a draw, 2 for a loss.
    int rank(int player) const { return score(player) < score(1 - player) ? 2 : 1; }

    // The cells of a player's dice, in reading order.
    std::vector<int> dice(int player) const {
        std::vector<int> cells;
        for (int cell = 0; cell < CELLS; cell++) {
            if (board[cell].owner == player) cells.push_back(cell);
        }
        return cells;
    }

    // How many of a player's dice are in the gutter.
    int lost_dice(int player) const {
        int lost = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            if (board[cell].owner == player && GRID.in_gutter[cell]) lost++;
        }
        return lost;
    }

    std::string text() const {
        std::string line;
        for (int player : {0, 1}) {
            line += std::to_string(player + 1) + ":";
            for (int cell : dice(player)) {
                const std::string face = cell == rolling ? "?" : std::to_string(board[cell].face);
                line += GRID.names[cell] + "=d" + std::to_string(board[cell].sides) + "/" + face + ",";
            }
            line.back() = ' ';
        }
        return line + std::to_string(turn + 1) + (quiet > 0 ? " " + std::to_string(quiet) : "");
    }
};
