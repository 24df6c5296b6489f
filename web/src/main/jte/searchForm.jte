@import dev.faultline.search.query.Facet
@import dev.faultline.web.http.Filters
@param Filters filters
@param boolean inLogs
<form class="card filters" action="/search" role="search">
  <div class="query">
    <input type="search" name="q" value="${filters.get(Filters.TEXT)}" aria-label="Words to find" placeholder="Paste an error, or name a file, a host or a commit">
    <button>Search</button>
  </div>
  <div class="scope" role="radiogroup" aria-label="Where to look">
    <label><input type="radio" name="in" value="incidents" checked="${!inLogs}"> In incidents</label>
    <label><input type="radio" name="in" value="logs" checked="${inLogs}"> In whole logs</label>
  </div>
  <div class="fields">
    @for(var facet : Facet.values())
      <label class="capital">${Filters.name(facet)} <input name="${Filters.name(facet)}" value="${filters.get(Filters.name(facet))}"></label>
    @endfor
    @for(var label : filters.labels())
      <label>Label <input name="label" value="${label}"></label>
    @endfor
    <label>Label <input name="label" placeholder="e.g. team=core"></label>
    <label>Since <input name="since" value="${filters.get(Filters.SINCE)}" placeholder="e.g. 7d"></label>
    <label>Until <input name="until" value="${filters.get(Filters.UNTIL)}" placeholder="e.g. 2026-03-01"></label>
  </div>
</form>
