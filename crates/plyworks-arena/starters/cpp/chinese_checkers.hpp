// The rules of Chinese Checkers, for two to six players.
//
// A marble steps to an empty neighbour, or makes a chain of hops, each over one marble. The first player to
// fill the opposite point of the star wins. Rows are lettered from the top and holes numbered from the left,
// so "a1" is the northern tip. Here a hole is its index in reading order. Players are counted from 0 here, and
// from 1 in a position's text.

#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

inline const std::string GAME = "chinese-checkers";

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

constexpr int HOLES = 121, ROWS = 17, MARBLES = 10;
constexpr int EMPTY = -1, OFF_BOARD = -1;
// The tips of the star's six points, clockwise from the north: a1, e13, m13, q1, m1 and e1.
constexpr int TIPS[6] = {0, 22, 110, 120, 98, 10};
// For two to six players, the point on which each starts.
constexpr int HOMES[5][6] = {{0, 3}, {0, 2, 4}, {0, 1, 3, 4}, {0, 1, 2, 3, 4}, {0, 1, 2, 3, 4, 5}};
// The steps to the tip, summed over a full point.
constexpr int FULL_GOAL_STEPS = 20;
constexpr int ROW_LENGTHS[ROWS] = {1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1};
constexpr int DIRECTIONS[6][2] = {{2, 0}, {1, -1}, {-1, -1}, {-2, 0}, {-1, 1}, {1, 1}};

// The names and the geometry of the holes.
struct Grid {
    std::array<std::string, HOLES> names;
    std::array<int, HOLES> x, y;  // Half holes to the right of the centre, and rows below it.
    std::array<std::array<int, 6>, HOLES> neighbours;  // By hole and direction, the next hole or OFF_BOARD.
    std::array<std::vector<int>, 6> points;  // The ten holes of each point of the star.

    Grid() {
        for (int row = 0, hole = 0; row < ROWS; row++) {
            for (int number = 1; number <= ROW_LENGTHS[row]; number++, hole++) {
                names[hole] = static_cast<char>('a' + row) + std::to_string(number);
                x[hole] = 2 * number - 1 - ROW_LENGTHS[row];
                y[hole] = row - ROWS / 2;
            }
        }
        for (int hole = 0; hole < HOLES; hole++) {
            for (int way = 0; way < 6; way++) {
                neighbours[hole][way] = at(x[hole] + DIRECTIONS[way][0], y[hole] + DIRECTIONS[way][1]);
            }
            for (int point = 0; point < 6; point++) {
                if (steps(hole, TIPS[point]) <= 3) points[point].push_back(hole);
            }
        }
    }

    int at(int across, int down) const {
        for (int hole = 0; hole < HOLES; hole++) {
            if (x[hole] == across && y[hole] == down) return hole;
        }
        return OFF_BOARD;
    }

    int find(const std::string& name) const {
        return static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
    }

    // The steps between two holes on an empty board.
    int steps(int start, int end) const {
        const int across = std::abs(x[start] - x[end]), down = std::abs(y[start] - y[end]);
        return std::max(down, (across + down) / 2);
    }
};

inline const Grid GRID;

struct Rules {
    int players;
    bool own_goal;  // Whether a winner needs ten marbles of their own in the goal, or only one in a full goal.
    int rounds;     // The game ends after this many moves by each player.

    static Rules parse(const std::string& spec) {
        return {std::stoi(option(spec, "players", "2")), option(spec, "goal", "filled") == "own",
                std::stoi(option(spec, "rounds", "150"))};
    }

    // The point that a player starts on.
    int home(int player) const { return HOMES[players - 2][player]; }

    // The point that a player aims for.
    int goal(int player) const { return (home(player) + 3) % 6; }
};

struct Move {
    int start;
    int end;  // The same as the start in a pass.

    bool operator==(const Move& other) const { return start == other.start && end == other.end; }

    std::string text() const { return start == end ? "pass" : GRID.names[start] + "-" + GRID.names[end]; }
};

constexpr Move PASS{0, 0};

class Position {
public:
    Rules rules{};
    std::array<int, HOLES> board{};  // For each hole, the player whose marble is in it, or EMPTY.
    int turn = 0;                    // The player to move.
    int played = 0;                  // The moves made so far.

    // The start of the game that a spec such as "chinese-checkers:players=3" names.
    static Position start(const std::string& spec) {
        Position position;
        position.rules = Rules::parse(spec);
        position.board.fill(EMPTY);
        for (int player = 0; player < position.rules.players; player++) {
            for (int hole : GRID.points[position.rules.home(player)]) position.board[hole] = player;
        }
        return position;
    }

    // Reads a text such as "a1,b1,../n1,n2,.. 1 12": each player's holes, the player to move and any moves made.
    static Position parse(const std::string& spec, const std::string& text) {
        const std::vector<std::string> words = split(text, " "), armies = split(words[0], "/");
        Position position;
        position.rules = Rules::parse(spec);
        position.board.fill(EMPTY);
        for (int player = 0; player < position.rules.players; player++) {
            for (const std::string& name : split(armies.at(player), ",")) {
                position.board.at(GRID.find(name)) = player;
            }
        }
        position.turn = std::stoi(words.at(1)) - 1;
        if (words.size() > 2) position.played = std::stoi(words[2]);
        return position;
    }

    bool is_over() const {
        for (int player = 0; player < rules.players; player++) {
            if (has_won(player)) return true;
        }
        return played >= rules.rounds * rules.players;
    }

    // Whether a die is rolled next, which never happens in this game.
    bool is_chance() const { return false; }

    // The moves of the player to move; none once the game is over.
    std::vector<Move> legal_moves() const {
        std::vector<Move> moves;
        if (is_over()) return moves;
        for (int marble : marbles(turn)) {
            for (int end : ends(marble)) moves.push_back({marble, end});
        }
        if (moves.empty()) moves.push_back(PASS);
        return moves;
    }

    // The position after a legal move.
    Position play(const Move& move) const {
        Position next = *this;
        std::swap(next.board[move.start], next.board[move.end]);
        next.turn = (turn + 1) % rules.players;
        next.played++;
        return next;
    }

    // Minus the steps that a player's marbles still have to go.
    double score(int player) const {
        int steps = 0;
        for (int hole : marbles(player)) steps += GRID.steps(hole, TIPS[rules.goal(player)]);
        return FULL_GOAL_STEPS - steps;
    }

    // A player's place once the game is over, from 1: any winner, then the others by score. Ties share one.
    int rank(int player) const {
        int place = 1;
        for (int other = 0; other < rules.players; other++) {
            if (!has_won(player) && (has_won(other) || score(other) > score(player))) place++;
        }
        return place;
    }

    std::array<int, MARBLES> marbles(int player) const {
        std::array<int, MARBLES> holes{};
        for (int hole = 0, found = 0; hole < HOLES; hole++) {
            if (board[hole] == player) holes.at(found++) = hole;
        }
        return holes;
    }

    bool has_won(int player) const {
        int own = 0;
        for (int hole : GRID.points[rules.goal(player)]) {
            if (board[hole] == EMPTY) return false;
            if (board[hole] == player) own++;
        }
        return own >= (rules.own_goal ? MARBLES : 1);
    }

    std::string text() const {
        std::string line;
        for (int player = 0; player < rules.players; player++) {
            for (int hole : marbles(player)) line += GRID.names[hole] + ",";
            line.back() = '/';
        }
        line.back() = ' ';
        return line + std::to_string(turn + 1) + (played > 0 ? " " + std::to_string(played) : "");
    }

private:
    bool is_empty(int hole) const { return hole != OFF_BOARD && board[hole] == EMPTY; }

    // The holes that a marble can move to, in reading order.
    std::vector<int> ends(int marble) const {
        std::vector<int> holes;
        add_hops(marble, holes);
        for (int hole : GRID.neighbours[marble]) {
            if (is_empty(hole)) holes.push_back(hole);
        }
        std::sort(holes.begin(), holes.end());
        return holes;
    }

    void add_hops(int hole, std::vector<int>& holes) const {
        for (int direction = 0; direction < 6; direction++) {
            const int over = GRID.neighbours[hole][direction];
            if (over == OFF_BOARD || board[over] == EMPTY) continue;
            const int landing = GRID.neighbours[over][direction];
            if (is_empty(landing) && std::count(holes.begin(), holes.end(), landing) == 0) {
                holes.push_back(landing);
                add_hops(landing, holes);
            }
        }
    }
};
