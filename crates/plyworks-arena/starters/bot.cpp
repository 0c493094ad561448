// A Plyworks bot. Fill in the three hooks of `Bot`; `main` talks to the referee.
//
// Standard output belongs to the referee, so print your own notes to std::cerr.

#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Limits = std::map<std::string, long long>;

class Bot {
public:
    // A game starts. `game` is its spec, such as "kalah:pits=6,stones=4,capture=standard".
    explicit Bot([[maybe_unused]] const std::string& game) {}

    // Returns one of the `legal` moves.
    //
    // `position` is in the game's notation; in Kalah, "4,4,4,4,4,4/4,4,4,4,4,4 0-0 1" is both rows, the
    // stores and your seat. `limits` has the milliseconds of "movetime", or of the clocks "p1time" and "p2time".
    std::string choose_move([[maybe_unused]] const std::string& position, const std::vector<std::string>& legal,
                            [[maybe_unused]] const Limits& limits) {
        return legal[random() % legal.size()];
    }

    // Any player has made this move, or a die has been rolled.
    void after_move([[maybe_unused]] const std::string& move) {}

private:
    std::mt19937 random{std::random_device{}()};
};

int main() {
    std::string game, position;
    std::vector<std::string> legal;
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
            words >> word >> word >> word >> game;
        } else if (command == "uginewgame") {
            bot.emplace(game);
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
            std::getline(words >> std::ws, position);
        } else if (command == "legal") {
            legal.clear();
            while (words >> word) legal.push_back(word);
        } else if (command == "go" && bot) {
            Limits limits;
            for (long long value; words >> word >> value;) limits[word] = value;
            const std::string move = bot->choose_move(position, legal, limits);
            std::cout << "bestmove " << move << std::endl;
        } else if (command == "quit") {
            break;
        }
    }
}
