// Replays games on a starter's rules; see `Replay` in games.rs. This follows the bot in its file, so that one build
// serves both.

void describe(const Position& position, int players) {
    std::cout << position.text() << " |";
    if (position.is_over()) {
        for (int player = 0; player < players; player++) {
            std::cout << " " << position.rank(player) << ":" << position.score(player);
        }
    } else {
        std::cout << " " << (position.is_chance() ? "chance" : std::to_string(position.turn));
    }
    std::cout << " |";
    for (const Move& move : position.legal_moves()) std::cout << " " << move.text();
    std::cout << std::endl;
}

int main(int arguments, char**) {
    if (arguments == 1) return bot_main();
    std::cout.precision(1);
    std::cout << std::fixed;
    for (std::string line; std::getline(std::cin, line);) {
        const std::vector<std::string> fields = split(line, "|");
        const std::string& spec = fields[0];
        std::vector<Position> positions{fields[2].empty() ? Position::start(spec) : Position::parse(spec, fields[2])};
        std::istringstream moves(fields[3]);
        for (std::string text; moves >> text;) {
            const Position last = positions.back();
            for (const Move& move : last.legal_moves()) {
                if (move.text() == text) positions.push_back(last.play(move));
            }
        }
        for (const Position& position : positions) {
            describe(position, std::stoi(fields[1]));
            describe(Position::parse(spec, position.text()), std::stoi(fields[1]));
        }
    }
}
