/* GLib asks for gettext, which MinGW lacks. Jostle has no translations, so each text stays as it
 * is. */
#ifndef LIBINTL_H
#define LIBINTL_H

#define LC_MESSAGES LC_ALL
#define gettext(text) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define dcgettext(domain, text, category) ((char *)(text))
#define dngettext(domain, one, many, count) ((char *)((count) == 1 ? (one) : (many)))
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder) NULL
#define bind_textdomain_codeset(domain, codeset) NULL

#endif
