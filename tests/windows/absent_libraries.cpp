// What the suites reach of the libraries that have no Windows build here.

#include <shlwapi.h>
#include <uriparser/Uri.h>
#include <windows.h>

#include <cstring>

const char* uriUnescapeInPlaceA(char* text) {
    UrlUnescapeA(text, nullptr, nullptr, URL_UNESCAPE_INPLACE);
    return text + std::strlen(text);
}
