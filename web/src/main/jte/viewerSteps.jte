@import dev.faultline.common.Text
@import dev.faultline.web.log.Section
@import java.util.List
@import static dev.faultline.common.Numbers.*
@param Viewer page
@param int part
@param List<Section> sections
@for(var section : sections)
  <details class="step" open="${page.isOpen(part, section)}">
    <summary>
      <span class="name">${section.name().isBlank() ? "Output" : Text.clip(section.name(), 200)}</span>
      @if(page.failed(part, section))<span class="failed">${page.entry().outcome().getRunning() == null ? "Failed" : "Stuck"}</span>@endif
      <span class="size">${count(section.lines(), "line")}</span>
    </summary>
    !{long next = section.first();}
    @for(var block : page.blocks(part, section))
      @template.viewerHole(page.address(), part, next, block.window().first() - 1, true)
      @template.viewerBlock(block)
      !{next = block.window().last() + 1;}
    @endfor
    @template.viewerHole(page.address(), part, next, section.last(), false)
  </details>
@endfor
