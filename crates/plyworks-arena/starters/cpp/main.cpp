// A Plyworks bot. Write your search in `choose_move`; `main` talks to the referee.
// The rules are in kalah.hpp.
//
// Standard output belongs to the referee, so print your own notes to std::cerr.

#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "kalah.hpp"

using Limits = std::map<std::string, long long>;

class Bot {
public:
    // A game starts. `spec` is its name with its options, and `Position::start(spec)` its usual start.
    explicit Bot([[maybe_unused]] const std::string& spec) {}

    // Returns one of the legal moves. You are the player `position.turn`.
    //
    // `limits` has the milliseconds of "movetime", or of the clocks "p1time", "p2time" and so on.
    Move choose_move(const Position& position, [[maybe_unused]] const Limits& limits) {
        const std::vector<Move> moves = position.legal_moves();
        Move choice = moves[random() % moves.size()];
        // To look one move ahead, take the move after which your score is highest:
        // auto value = [&](const Move& move) { return position.play(move).score(position.turn); };
        // for (const Move& move : moves) if (value(move) > value(choice)) choice = move;
        return choice;
    }

    // Any player has made this move, or a die has been rolled.
    void after_move([[maybe_unused]] const std::string& move) {}

private:
    std::mt19937 random{std::random_device{}()};
};

int main() {
    std::string spec = GAME, state;
    std::optional<Bot> bot;
    int seen = 0;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string command, word;
        words >> command;
        if (command == "ugi") {
            std::cout << "ugiok" << std::endl;
        } else if (command == "isready") {
            std::cout << "readyok" << std::endl;
        } else if (line.rfind("setoption name Game value ", 0) == 0) {
            words >> word >> word >> word >> spec;
            if (spec.substr(0, spec.find(':')) != GAME) {
                std::cerr << "This bot plays " << GAME << ", not " << spec << "." << std::endl;
                return 1;
            }
        } else if (command == "uginewgame") {
            bot.emplace(spec);
            seen = 0;
        } else if (command == "position" && bot) {
            while (words >> word && word != "moves") {}
            for (int played = 1; words >> word; played++) {
                if (played > seen) {
                    bot->after_move(word);
                    seen = played;
                }
            }
        } else if (command == "state") {
            std::getline(words >> std::ws, state);
        } else if (command == "go" && bot) {
            Limits limits;
            for (long long value; words >> word >> value;) limits[word] = value;
            const Move move = bot->choose_move(Position::parse(spec, state), limits);
            std::cout << "bestmove " << move.text() << std::endl;
        } else if (command == "quit") {
            break;
        }
    }
    return 0;
}
