@import dev.faultline.search.query.Facet
@import dev.faultline.web.http.Filters
@import dev.faultline.web.http.Links
@import static dev.faultline.common.Numbers.*
@import static dev.faultline.web.page.Words.*
@param GroupPage page
!{var latest = page.latest();}
!{var incident = latest.incident();}
!{var test = page.test().orElse(null);}
!{var cause = test == null ? incident.getErrorMessage() : test.getMessage();}
@template.layout(title = latest.title() + ", a group", content = @`
  <section class="card hero plain">
    <div class="heading">
      <div>
        <p class="eyebrow meta">
          <span class="status">Failure group</span><span class="mono">${page.fingerprint()}</span>
          @if(latest.isSimulated())@template.simulated()@endif
        </p>
        <h1>${latest.title()}</h1>
      </div>
      @template.range(page.range(), Links.group(page.fingerprint()))
    </div>
    <p class="lede">${test == null ? incident.getMessage() : test.getName()}</p>
    @if(cause != null)
      <div class="log unnumbered"><div class="line"><samp>${cause}</samp></div></div>
    @endif
    <dl class="strip">
      @template.fact("At fault", blame(incident.getBlame()))
      @template.fact("A retry", latest.retry())
      @template.fact("Latest", second(latest.time()), latest.link())
    </dl>
  </section>
  @if(page.detail() == null)
    <section class="card empty">
      <h2>None in this time range</h2>
      <p><a href="${Filters.NONE.with(Facet.FINGERPRINT, page.fingerprint()).at("/search")}">List all of this group's incidents</a></p>
    </section>
  @else
    !{var group = page.detail().group();}
    <dl class="tiles">
      @template.tile("Incidents", number(group.incidents()), number(group.recentIncidents()) + " since " + minute(page.window().recentSince()))
      @template.tile("Hosts", number(group.hosts()), "in " + count(page.survey().distinct(Facet.JOB), "job"))
      @template.tile("Host-hours lost", decimal(group.hostHours()), "in its failed builds")
      @template.tile(label = "First seen", value = minute(group.first().time()), note = group.first().commit() == null ? "at no known commit" : "at commit " + commit(group.first().commit()), link = Links.incident(group.first().incidentId()))
    </dl>
    <div class="columns">
      <div class="stack">
        <section class="card">
          <header><h2>Over time</h2></header>
          @template.barChart(page.chart(page.detail()), "Incidents")
        </section>
        @if(!incident.getAdvice().isEmpty())
          <section class="card advice">
            <header><h2>What to do</h2><p>As for the latest</p></header>
            <ol>
              @for(var advice : incident.getAdvice())
                <li>${advice.getText()}</li>
              @endfor
            </ol>
          </section>
        @endif
        <section class="card">
          <header><h2>Latest incidents</h2><p><a href="${page.members().at("/search")}">List all</a></p></header>
          @template.incidentRows(page.survey().incidents())
        </section>
      </div>
      <div class="stack">
        @template.counts("Hosts", page.detail().hosts(), host -> page.members().with(Facet.HOST, host).at("/search"))
        @template.counts("Jobs", page.detail().jobs(), job -> page.members().with(Facet.JOB, job).at("/search"))
        @template.counts("Commits", page.detail().commits(), id -> page.members().with(Filters.TEXT, id).at("/search"), Words::commit)
      </div>
    </div>
  @endif
`)
