@import static dev.faultline.common.Numbers.*
@param IncidentPage page
!{var compile = page.entry().incident().getCompile();}
@if(compile != null && compile.getFailed() > 0)
  <section class="card" id="files">
    <header><h2>${count(compile.getFailed(), "file")} did not compile</h2><p>Each with its first error</p></header>
    <ul class="rows failures">
      @for(var file : compile.getFailures())
        <li>
          <p class="mono"><strong>${file.getFile()}@if(file.getFileLine() != null):${file.getFileLine()}@endif</strong></p>
          <p class="mono">${file.getMessage()}</p>
          <p class="meta">@template.lineLink(page.log(), file.getLine())</p>
        </li>
      @endfor
    </ul>
    @if(compile.getFailed() > compile.getFailures().size())
      <p class="muted">${number(compile.getFailed() - compile.getFailures().size())} of them are not listed.</p>
    @endif
  </section>
@endif
