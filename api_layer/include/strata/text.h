/**
 * @file text.h
 * Fonts, styles, measuring, and labels on nodes. To put text on the screen, see overlay.h.
 *
 * Text is UTF-8 in any script, at most 65,536 bytes a call; an invalid byte shows as U+FFFD. It is shaped and kerned,
 * may mix directions, and takes the characters that its font lacks from other installed fonts. A character that no font
 * has is drawn as a box, with a warning. Lengths are in HUD units: pixels divided by the canvas's scale. Colours are
 * what the picture holds: sRGB, 0 to 1, with straight alpha.
 *
 * Colour glyphs, such as emoji, keep their own colours. A line that breaks at a soft hyphen (U+00AD) ends in a hyphen.
 *
 * The font libraries start on first use. Nothing here needs a canvas.
 */
#ifndef STRATA_TEXT_H
#define STRATA_TEXT_H

#include <strata/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A typeface in one weight and slant, at any size. */
typedef struct strata_font {
    uint64_t id; /**< Zero is "none". */
} strata_font;

/** Which font to open: a file, or an installed family. */
typedef struct strata_font_desc {
    const char *family; /**< Such as "DejaVu Sans", or "sans-serif", "serif" or "monospace". NULL: "sans-serif". */
    const char *path;   /**< In place of a family: a TrueType, OpenType or WOFF file. */
    uint32_t index;     /**< Which font of a file that holds several, from 0. */
    bool bold;          /**< Take the family's bold font, if it has one. */
    bool italic;        /**< Take the family's italic font, if it has one. */
} strata_font_desc;

/** Where a line sits beside the text's longest. */
typedef enum strata_text_align {
    STRATA_ALIGN_START,  /**< Left; in a right-to-left paragraph, right. */
    STRATA_ALIGN_LEFT,   /**< Left. */
    STRATA_ALIGN_CENTER, /**< In the middle. */
    STRATA_ALIGN_RIGHT   /**< Right. */
} strata_text_align;

/** The direction in which a paragraph runs. Words of the other direction inside it still run their own way. */
typedef enum strata_text_direction {
    STRATA_DIRECTION_AUTO,          /**< That of each paragraph's first letter. */
    STRATA_DIRECTION_LEFT_TO_RIGHT, /**< As English. */
    STRATA_DIRECTION_RIGHT_TO_LEFT  /**< As Arabic. */
} strata_text_direction;

/** The point of a text's box that is put at its position. */
typedef enum strata_anchor {
    STRATA_ANCHOR_DEFAULT,     /**< On the screen, the top left; for a label, the middle of the bottom. */
    STRATA_ANCHOR_TOP_LEFT,    /**< The top left corner. */
    STRATA_ANCHOR_TOP,         /**< The middle of the top edge. */
    STRATA_ANCHOR_TOP_RIGHT,   /**< The top right corner. */
    STRATA_ANCHOR_LEFT,        /**< The middle of the left edge. */
    STRATA_ANCHOR_CENTER,      /**< The centre. */
    STRATA_ANCHOR_RIGHT,       /**< The middle of the right edge. */
    STRATA_ANCHOR_BOTTOM_LEFT, /**< The bottom left corner. */
    STRATA_ANCHOR_BOTTOM,      /**< The middle of the bottom edge. */
    STRATA_ANCHOR_BOTTOM_RIGHT /**< The bottom right corner. */
} strata_anchor;

/** How a text looks. Its box is as wide as its longest line and as high as its lines, plus the padding. */
typedef struct strata_text_style {
    strata_font font;                /**< Zero: the system's sans-serif. */
    float size;                      /**< The height of an em, at most 16,384. 0: 16. */
    strata_color color;              /**< All zero: white. */
    strata_color outline;            /**< A rim around each glyph, to stand out on any picture. All zero: none. */
    strata_color background;         /**< Fills the box. All zero: none. */
    float padding;                   /**< Between the lines and the box, on every side; also rounds its corners. */
    float max_width;                 /**< Longer lines wrap. 0: they break only at newlines. */
    uint32_t max_lines;              /**< Text beyond so many lines gives way to an ellipsis. 0: no limit. */
    float line_spacing;              /**< A multiple of the font's own distance between lines, at most 100. 0: 1. */
    strata_text_align align;         /**< Of the lines within the box. */
    strata_text_direction direction; /**< Of the paragraphs. */
    strata_anchor anchor;            /**< Of the box at its position. */
    float fade;                      /**< From 0 to 1, at which it is gone: multiplies every alpha by what is left. */
} strata_text_style;

/** The room that a text takes. */
typedef struct strata_text_metrics {
    float width;         /**< Of its box, padding included. */
    float height;        /**< Likewise. An empty text is one line high. */
    float baseline;      /**< From the top of the box to the first line's baseline. */
    uint32_t line_count; /**< After wrapping. */
    bool truncated;      /**< Whether `max_lines` left some of it out. */
} strata_text_metrics;

/** A text that follows a node and faces the camera. Labels do not pile up: one that would cover another is left out. */
typedef struct strata_label_desc {
    const char *text;        /**< Copied. */
    strata_text_style style; /**< Its font, size and colours. */
    strata_vec3 offset;      /**< Where it is anchored, in the node's own space. */
    float size_metres;       /**< An em's height in the world, to shrink with distance. 0: `style.size` on screen. */
    bool on_top;             /**< Shows through surfaces that are nearer than its anchor. */
    uint32_t priority;       /**< Where labels would overlap, that of higher priority is shown, and then the nearer. */
    bool may_overlap;        /**< It is always shown, and hides no other. So is one that has `size_metres`. */
} strata_label_desc;

/**
 * Opens a font. `desc` may be NULL.
 * @return On failure an invalid id: the file is missing or holds no scalable font, the family is not installed (the
 * message says what to install), both are given, or Strata was built without text.
 */
STRATA_API strata_font strata_font_create(strata_engine *engine, const strata_font_desc *desc);

/**
 * Ends your hold on a font. Labels and queued text that use it keep their look.
 * @return An error for a stale id.
 */
STRATA_API strata_status strata_font_release(strata_engine *engine, strata_font font);

/**
 * Lays a text out without drawing it. The result does not depend on the canvas's scale. `style` may be NULL.
 * @return An error when the text is too long, a field of the style is out of range, or no font is installed.
 */
STRATA_API strata_status strata_text_measure(strata_engine *engine, const char *text, const strata_text_style *style,
                                             strata_text_metrics *metrics);

/**
 * Gives a node a label, in place of any that it had. The label is hidden, cloned, destroyed and undone with its node.
 * Rays do not hit it, and bounds leave it out.
 * @return An error for a stale id, and those of strata_text_measure().
 */
STRATA_API strata_status strata_node_set_label(strata_engine *engine, strata_node node, const strata_label_desc *desc);

/**
 * Gives a node's label, with its defaults filled in and its fade in the alphas. The text is valid until the scene next
 * changes. The font's id is stale once that font has been released.
 * @return An error if it has none.
 */
STRATA_API strata_status strata_node_get_label(strata_engine *engine, strata_node node, strata_label_desc *desc);

/**
 * Gives the text of a node's label as it was set, or NULL when it has none. It is valid until the scene next changes.
 * @return An error for a stale id.
 */
STRATA_API strata_status strata_node_get_label_text(strata_engine *engine, strata_node node, const char **text);

/**
 * Takes a node's label away, if it has one.
 * @return An error for a stale id.
 */
STRATA_API strata_status strata_node_remove_label(strata_engine *engine, strata_node node);

#ifdef __cplusplus
}
#endif

#endif
