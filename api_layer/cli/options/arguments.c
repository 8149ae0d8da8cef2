#include "api_layer/cli/options/arguments.h"

#include <string.h>

Arguments arguments_begin(int argc, char **argv)
{
    char **first = argv + (argc > 0);
    return (Arguments){.next = first, .end = argv + argc, .letters = "", .operands = first};
}

static const OptionSpec *option_named(const char *name, size_t length)
{
    const OptionSpec *found = NULL;
    size_t count = 0;
    for (const OptionSpec *option = OPTION_TABLE; option < OPTION_TABLE + OPTION_COUNT; option++) {
        if (!option->name || strncmp(option->name, name, length) != 0)
            continue;
        if (!option->name[length])
            return option;
        found = option;
        count++;
    }
    return count == 1 ? found : NULL;
}

static const OptionSpec *option_lettered(char letter)
{
    for (const OptionSpec *option = OPTION_TABLE; option < OPTION_TABLE + OPTION_COUNT; option++)
        if (option->letter == letter)
            return option;
    return NULL;
}

/* `attached` is the value in the option's own word, or NULL. Otherwise the next word is, whatever it looks like. */
static Argument with_value(Arguments *arguments, const OptionSpec *option, const char *attached)
{
    if (!option)
        return (Argument){.text = arguments->word};
    if (option->kind == VALUE_NONE)
        return (Argument){option, NULL, attached != NULL};
    const char *value = attached || arguments->next == arguments->end ? attached : *arguments->next++;
    return (Argument){option, value, !value};
}

static Argument take_letter(Arguments *arguments)
{
    const OptionSpec *option = option_lettered(*arguments->letters++);
    const char *attached = option && option->kind != VALUE_NONE && *arguments->letters ? arguments->letters : NULL;
    if (attached)
        arguments->letters = "";
    return with_value(arguments, option, attached);
}

static Argument take_name(Arguments *arguments, const char *name)
{
    const size_t length = strcspn(name, "=");
    return with_value(arguments, option_named(name, length), name[length] ? name + length + 1 : NULL);
}

bool arguments_next(Arguments *arguments, Argument *argument)
{
    for (bool has_options = true; !*arguments->letters;) {
        if (arguments->next == arguments->end)
            return false;
        char *word = *arguments->next++;
        arguments->word = word;
        if (!has_options || word[0] != '-' || !word[1]) {
            arguments->operands[arguments->operand_count++] = word;
        } else if (word[1] != '-') {
            arguments->letters = word + 1;
        } else if (!word[2]) {
            has_options = false;
        } else {
            *argument = take_name(arguments, word + 2);
            return true;
        }
    }
    *argument = take_letter(arguments);
    return true;
}
