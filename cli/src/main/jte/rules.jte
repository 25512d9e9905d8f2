@import java.util.List
@param List<RuleChoice> rules
<fieldset class="rules" aria-label="Show only the files of one rule">
  <label><input type="radio" name="only" checked> All rules</label>
  @for(RuleChoice choice : rules)
    <label class="${choice.cssClass()}" title="${choice.summary()}"><input type="radio" name="only" id="only-${choice.rule()}"> ${choice.rule()} <small>${choice.files()}</small></label>
  @endfor
</fieldset>
