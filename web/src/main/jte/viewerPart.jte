@import dev.faultline.common.Text
@import dev.faultline.web.log.Place
@import static dev.faultline.common.Numbers.*
@param Viewer page
@param int part
!{var source = page.log().parts().get(part);}
!{var sections = page.sections(part);}
!{var address = page.address();}
<div class="part" data-lines="${address.lines(part)}" data-page="${address.at(new Place(part, 1))}">
  @if(page.log().parts().size() > 1 && !source.getSteps().isEmpty() && !sections.isEmpty())
    <details open="${sections.stream().anyMatch(section -> page.isOpen(part, section))}">
      <summary><span class="name">${Text.clip(source.getName(), 200)}</span><span class="size">${count(source.getLines(), "line")}</span></summary>
      @template.viewerSteps(page, part, sections)
    </details>
  @else
    @template.viewerSteps(page, part, sections)
  @endif
</div>
