#include "api_layer/cli/options/parser.h"

#include "api_layer/cli/options/arguments.h"
#include "api_layer/cli/options/option_value.h"
#include "api_layer/cli/options/suggestion.h"
#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/file.h"

#include <stdio.h>
#include <string.h>

static bool refuse_unknown_option(const char *word)
{
    char name[64];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    Suggestion suggestion = {.typed = name};
    for (size_t row = 0; row < OPTION_COUNT; row++)
        if (OPTION_TABLE[row].name)
            suggestion_consider(&suggestion, OPTION_TABLE[row].name);
    if (suggestion.best)
        return terminal_fail("there is no option %s; did you mean --%s?", word, suggestion.best);
    return terminal_fail("there is no option %s; see strata --help", word);
}

/* `seen` has a flag for each row of the table. */
static bool read_options(int argc, char **argv, Options *options, bool *seen)
{
    Arguments arguments = arguments_begin(argc, argv);
    for (Argument argument; arguments_next(&arguments, &argument);) {
        const OptionSpec *option = argument.option;
        if (!option)
            return refuse_unknown_option(argument.text);
        if (argument.misused && option->kind == VALUE_NONE)
            return terminal_fail("--%s takes no value", option->name);
        if (argument.misused)
            return terminal_fail("--%s needs a value: %s", option->name, option->placeholder);
        if (!option_value_store(option, argument.text, options))
            return false;
        seen[option - OPTION_TABLE] = true;
    }
    options->models = arguments.operands;
    options->model_count = arguments.operand_count;
    return true;
}

static const char *take_word(Options *options)
{
    options->model_count--;
    return *options->models++;
}

/* A first word that names no command is a model to view, unless it looks like a slip of the finger. */
static bool read_command(Options *options)
{
    if (options->model_count && strcmp(options->models[0], "help") == 0)
        options->help = take_word(options);
    if (!options->model_count)
        return true;
    Suggestion suggestion = {.typed = options->models[0]};
    for (Command command = 0; command < COMMAND_NONE; command++) {
        if (strcmp(suggestion.typed, COMMAND_TABLE[command].name) == 0) {
            take_word(options);
            options->command = command;
            return true;
        }
        suggestion_consider(&suggestion, COMMAND_TABLE[command].name);
    }
    options->command = COMMAND_VIEW;
    if (strpbrk(suggestion.typed, "./") || file_exists(suggestion.typed))
        return true;
    if (suggestion.best)
        return terminal_fail("there is no command \"%s\"; did you mean %s?", suggestion.typed, suggestion.best);
    return terminal_fail("there is no command or file \"%s\"; see strata --help", suggestion.typed);
}

static bool check_options_serve_command(const bool *seen, Command command)
{
    for (size_t row = 0; row < OPTION_COUNT; row++) {
        const OptionSpec *option = &OPTION_TABLE[row];
        if (!seen[row] || option_serves(option, command))
            continue;
        if (command == COMMAND_NONE)
            return terminal_fail("--%s needs a command and a model; see strata --help", option->name);
        const char *name = COMMAND_TABLE[command].name;
        return terminal_fail("--%s is not an option of %s; see strata %s --help", option->name, name, name);
    }
    return true;
}

static bool check_model_count(const Options *options)
{
    const CommandSpec *command = &COMMAND_TABLE[options->command];
    if (options->command == COMMAND_FORMATS)
        return !options->model_count || terminal_fail("formats takes no model; strata info MODEL describes one");
    if (!options->model_count && !options->files_from && options->command != COMMAND_VIEW)
        return terminal_fail("no model was named; usage: strata %s %s", command->name, command->arguments);
    if (options->model_count > 1 && options->command != COMMAND_RENDER)
        return terminal_fail("%s takes one model, but \"%s\" is a second", command->name, options->models[1]);
    return true;
}

static bool check_combinations(const Options *o)
{
    bool angles = o->azimuth.given || o->elevation.given;
    bool eye_on_target = o->eye.given && o->target.given;
    for (int axis = 0; axis < 3; axis++)
        eye_on_target &= o->eye.values[axis] == o->target.values[axis];
    const struct {
        bool broken;
        const char *message;
    } rules[] = {
        {o->command == COMMAND_PICK && o->ray.given == (o->rays != NULL), "pick needs either --ray or --rays"},
        {o->command == COMMAND_CONVERT && !o->output, "convert needs -o OUT.glb"},
        {o->command == COMMAND_RENDER && !o->output && !o->explain && !o->trace, "render needs -o OUT.png"},
        {o->eye.given && angles, "--eye places the camera, so leave out --azimuth and --elevation"},
        {eye_on_target, "--eye and --target are the same point, so the camera looks nowhere"},
        {o->camera && options_place_camera(o),
         "--camera takes the view from the file, so leave out --turntable and the other camera options"},
        {o->near_plane.given && o->far_plane.given && o->near_plane.value >= o->far_plane.value,
         "--near must be less than --far"},
        {o->ao && o->no_ao, "give either --ao or --no-ao"},
        {o->caption && !options_ask_for_pass(o, PASS_COLOR), "--caption would spoil the data of this --pass"},
        {o->depth_scale.given && !options_ask_for_pass(o, PASS_DEPTH), "--depth-scale needs --pass depth"},
        {o->views && o->cameras, "give either --views or --cameras"},
        {options_ask_for_views(o) && (o->frames || o->turntable || o->eye.given),
         "--views and --cameras place a camera for each frame, so leave out --frames, --turntable and --eye"},
        {o->cameras && (angles || o->target.given || o->ortho || o->margin.given),
         "--cameras takes each view from its file, so leave out the camera options but --fovy, --near and --far"},
        {o->views && o->azimuth.given && o->elevation.given,
         "--views with both --azimuth and --elevation would draw one view over and over"},
        {o->seed.given && !o->views, "--seed needs --views"},
        {o->save_cameras && o->ortho, "a transforms.json holds no orthographic camera; --json gives its matrices"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (rules[i].broken)
            return terminal_fail("%s", rules[i].message);
    return true;
}

bool options_parse(int argc, char **argv, Options *options)
{
    bool seen[MOST_OPTIONS] = {0};
    *options = (Options){.command = COMMAND_NONE, .size = {false, 512, 512}};
    if (!read_options(argc, argv, options, seen) || !read_command(options))
        return false;
    if (!options->passes.count)
        options->passes = (Choices){1, {PASS_COLOR}};
    if (options->help || options->version)
        return true;
    if (!check_options_serve_command(seen, options->command))
        return false;
    return options->command == COMMAND_NONE || (check_model_count(options) && check_combinations(options));
}
