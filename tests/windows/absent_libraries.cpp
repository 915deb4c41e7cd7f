// What the suites reach of the libraries that have no Windows build here.

#include <shlwapi.h>
#include <uriparser/Uri.h>
#include <windows.h>

#include <cstring>

const char* uriUnescapeInPlaceA(char* inout) {
    UrlUnescapeA(inout, nullptr, nullptr, URL_UNESCAPE_INPLACE);
    return inout + std::strlen(inout);
}
